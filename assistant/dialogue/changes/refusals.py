"""Saying why a change cannot be made, as early as that is known, and offering the next best thing."""

from typing import NoReturn

from assistant.dialogue import rule_facts
from assistant.dialogue.changes.decisions import reply_to_refusal
from assistant.dialogue.context import Context
from assistant.dialogue.facts import order_facts, said
from assistant.dialogue.handoff import hand_off
from assistant.dialogue.registry import flow_of_kind
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn, intent_button, person_button, phrase
from common.errors import Refused
from orders.changes.obstacles import check_order
from orders.types import Change, Kind, Order
from workflows.facts import Phrase
from workflows.rules import Ruling


def require_possible(turn: Turn, task: Task, order: Order, kind: Kind) -> None:
    """Say so now if the change cannot be made, rather than after asking for its details."""
    try:
        check_order(order, kind)
    except Refused as obstacle:
        explain_obstacle(turn, task, order, kind, obstacle)


def refuse_early(turn: Turn, task: Task, order: Order, kind: Kind) -> None:
    """Refuse before the questions, where no answer to them could help."""
    require_possible(turn, task, order, kind)
    if task.problem:
        return
    context = turn.context
    facts = rule_facts.of_change(context, order, Change(kind=kind))
    # The details are still missing, so a rule that reads one gives "staff" here, and the questions go on.
    facts["request.reason"] = task.reason or None
    if len(order.items) > 1 and "items" in flow_of_kind(kind).slots:
        facts["items.tags"] = None
        facts["items.skus"] = None
    if context.release.decide(kind, facts).outcome.startswith("refuse"):
        refuse(turn, order, kind, context.decide(kind, facts))


def refuse(turn: Turn, order: Order, kind: Kind, refusal: Ruling) -> NoReturn:
    """For a refusal by the shop's rules."""
    flow = flow_of_kind(kind)
    buttons = []
    if refusal.outcome == "refuse_shipped" and flow.instead_if_shipped:
        buttons.append(intent_button(flow.instead_if_shipped, order.number))
    elif flow.sends_goods_back:
        buttons.append(intent_button("order_problem", order.number))
    buttons.append(person_button(order.number, "refused"))
    turn.finish(refusal_words(turn.context, order, refusal), buttons=buttons)


def refusal_words(context: Context, order: Order, refusal: Ruling) -> Phrase:
    """A refusal that rests on an old copy may be wrong, so it becomes an offer of staff."""
    key = "refuse.stale" if context.is_stale_copy(order) else reply_to_refusal(refusal.outcome)
    why = refusal.rule.why if refusal.rule else None
    return phrase(key, order=order_facts(order, context.now), rule=said(why=why))


def explain_obstacle(turn: Turn, task: Task, order: Order, kind: Kind, obstacle: Refused) -> NoReturn:
    """For what no rule could allow."""
    context = turn.context
    code = obstacle.code
    is_about_a_fault = task.problem or kind == "problem"
    if is_about_a_fault and code != "already_requested":
        hand_off(turn, "problem", order=order.number, asked=task.text)
    key = f"refuse.{code}"
    buttons = [person_button(order.number, "refused")]
    if context.is_stale_copy(order) and code in ("closed", "not_shipped"):
        key = "refuse.stale"
    elif code == "not_shipped":
        buttons = [intent_button("cancel_order", order.number, offered=True)]
    elif code in ("closed", "already_requested", "already_returned"):
        buttons.insert(0, intent_button("refund_status", order.number, offered=True))
    if key not in context.release.catalogue.replies:
        key = "refuse.cannot"
    turn.finish(phrase(key, order=order_facts(order, context.now)), buttons=buttons)
