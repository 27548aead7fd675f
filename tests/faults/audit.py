"""The shoppers' own records, held against the database and the remote shop. It imports nothing of the product."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from tests.faults.shoppers import HOLDING

_PERSONAL = re.compile(r"(?:JD0099|[Bb]uyer ?|文三路)(\d{6})|(\d{6}) (?:Harbour|Orchard)")
_ORDER_NUMBER = re.compile(r"#\d{6}")
_TURNS = """
    SELECT conversation_id, customer_id, kind, message_id, replies, unanswered, tier, release
    FROM assistant_storedturn JOIN assistant_conversation ON conversation_id = assistant_conversation.id
"""
_REQUESTS = """
    SELECT r.id, number, kind, r.status, conversation_id, r.document::json->>'sending' AS sending,
        ARRAY(SELECT action FROM orders_logentry WHERE request_id = r.id ORDER BY id) AS log
    FROM orders_request r JOIN orders_order ON order_id = orders_order.id
"""


@dataclass
class Evidence:
    visits: list
    statuses: Counter  # of every HTTP answer
    turns: list[dict]
    requests: list[dict]
    orders: dict[str, dict]  # by number, each from its system of record
    arrivals: Counter  # how many changes reached the remote shop, by order number


def gather(stack, visits):
    stored = stack.rows("SELECT number, document FROM orders_order WHERE source <> 'remote'")
    orders = {row["number"]: json.loads(row["document"]) for row in stored}
    orders |= {visit.number: stack.remote_order(visit.number) for visit in visits if visit.source == "remote"}
    arrivals = Counter(stack.shop.arrivals)
    return Evidence(visits, stack.statuses, stack.rows(_TURNS), stack.rows(_REQUESTS), orders, arrivals)


def _grouped(rows, *columns):
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[column] for column in columns)].append(row)
    return groups


def one_answer_each(evidence):
    by_message = _grouped(evidence.turns, "kind", "customer_id", "message_id")
    for visit in evidence.visits:
        for message_id in visit.acknowledged:
            turns = by_message["shopper", visit.customer_id, message_id]
            if [turn["conversation_id"] for turn in turns] != [visit.conversation_id]:
                yield f"{visit.number}: {message_id} is stored {len(turns)} times, or in another conversation"
                continue
            texts = [reply["text"] for reply in turns[0]["replies"] if reply["text"] not in HOLDING]
            if turns[0]["unanswered"] or not texts or len(texts) != len(set(texts)):
                yield f"{visit.number}: {message_id} has the answers {texts}"


def answers_kept(evidence):
    by_conversation = _grouped(evidence.turns, "conversation_id")
    for visit in evidence.visits:
        turns = by_conversation.pop((visit.conversation_id,), [])
        stored = [(reply["id"], reply["text"]) for turn in turns for reply in turn["replies"]]
        if lost := {(reply["id"], reply["text"]) for reply in visit.replies} - set(stored):
            yield f"{visit.number}: was told {lost}, which is not stored"
        if len(dict(stored)) != len(stored):
            yield f"{visit.number}: two replies have one id"
        if sum(turn["kind"] == "shopper" for turn in turns) > len(visit.acknowledged):
            yield f"{visit.number}: more messages are stored than were acknowledged"
    yield from (f"{conversation_id}: nobody had this conversation" for (conversation_id,) in by_conversation)


def _is_carried_out(visit):
    """A change to a copy, or by a guest who gave no code, is a request that waits for staff."""
    return visit.ending == "confirmed" and visit.source != "copy" and not visit.is_guest


def _differences(visit, evidence):
    first, order = visit.order(), evidence.orders[visit.number]
    aim = visit.aim if _is_carried_out(visit) else None
    wanted = {
        "status": "cancelled" if aim == "cancel" else first["status"],
        "address": visit.new_address if aim == "change_address" else first["ship_to"]["address"],
        "changes sent to the shop": int(bool(aim) and visit.source == "remote"),
    }
    found = (order["status"], order["ship_to"]["address"], evidence.arrivals[visit.number])
    for (name, value), actual in zip(wanted.items(), found, strict=True):
        if actual != value:
            yield f"{visit.number}: {name} is {actual}, not {value}"


def confirmed_made_once(evidence):
    by_order = _grouped(evidence.requests, "number")
    for visit in (visit for visit in evidence.visits if visit.ending == "confirmed"):
        requests, statuses = by_order[(visit.number,)], ("approved", "done") if _is_carried_out(visit) else ("pending",)
        if [(each["kind"], each["conversation_id"]) for each in requests] != [(visit.aim, visit.conversation_id)]:
            yield f"{visit.number}: one {visit.aim} was confirmed, and the requests are {requests}"
        elif requests[0]["status"] not in statuses or requests[0]["log"].count("confirmed") != 1:
            yield f"{visit.number}: the request ended as {requests[0]}"
        yield from _differences(visit, evidence)


def nothing_else_changed(evidence):
    by_order = _grouped(evidence.requests, "number")
    for visit in (visit for visit in evidence.visits if visit.ending != "confirmed"):
        if requests := by_order[(visit.number,)]:
            yield f"{visit.number}: ended as {visit.ending}, and has the requests {requests}"
        yield from _differences(visit, evidence)


def nothing_leaked(evidence):
    by_conversation = _grouped(evidence.turns, "conversation_id")
    for visit in evidence.visits:
        stored = [turn["replies"] for turn in by_conversation[(visit.conversation_id,)]]
        shown = json.dumps([visit.replies, stored], ensure_ascii=False)
        others = {"".join(found) for found in _PERSONAL.findall(shown)} - {str(visit.id)}
        others |= set(_ORDER_NUMBER.findall(shown)) - {visit.number, visit.asks_about}
        if others or (visit.aim == "not_theirs" and f"order:{visit.asks_about}" in shown):
            yield f"{visit.number}: saw data of {sorted(others) or visit.asks_about}"


def no_server_error(evidence):
    for status, count in evidence.statuses.items():
        if status not in (200, 429, 503, "none"):
            yield f"{count} answers had the status {status}"


def every_conversation_ended(evidence):
    for visit in evidence.visits:
        if visit.trouble or not visit.ending:
            yield f"{visit.number} ({visit.aim}, {visit.source}): {visit.trouble or 'never began'}"


CHECKS = {
    "Every acknowledged message has exactly one answer": one_answer_each,
    "What shoppers were told is what is stored": answers_kept,
    "Every confirmed change was made once": confirmed_made_once,
    "No other change was made": nothing_else_changed,
    "No shopper saw another's data": nothing_leaked,
    "No answer was a 500": no_server_error,
    "Every conversation came to a proper end": every_conversation_ended,
}


def audit(evidence):
    """The breaches of each promise."""
    return {promise: list(check(evidence)) for promise, check in CHECKS.items()}
