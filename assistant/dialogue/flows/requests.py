"""Follow-ups to a request: withdrawing it, and adding the tracking number of the parcel sent back."""

from collections.abc import Callable

from assistant.dialogue.effects import AddTracking, Withdraw
from assistant.dialogue.facts import order_facts, request_facts, said
from assistant.dialogue.flows.person import hand_off
from assistant.dialogue.proposals import agreed
from assistant.dialogue.slots.order import visible, which_order
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn, person_button, phrase
from assistant.understanding.entities.items import mentioned
from assistant.understanding.entities.numbers import order_numbers
from languages.words import Topic
from orders.access import Access, access
from orders.changes.approval import can_withdraw
from orders.types import Order, Request
from workflows.facts import Facts

_WITHDRAW = Topic("changes").pattern("WITHDRAW")
_SENT_BACK = Topic("changes").pattern("SENT_BACK")
_TRACKING = Topic("changes").pattern("TRACKING_NUMBER")


def follow_up(turn: Turn) -> str | None:
    """Which of the two flows a message asks for, if either."""
    if _WITHDRAW.search(turn.folded):
        return "withdraw"
    sent_back = _SENT_BACK.search(turn.folded)
    if (sent_back or (turn.state.last_order and _TRACKING.search(turn.folded))) and _tracking_number(turn, turn.text):
        discussed = None if sent_back else visible(turn, [turn.state.last_order])
        if sent_back or (discussed and any(map(_awaits_parcel, discussed.requests))):
            return "add_tracking"
    return None


def _tracking_number(turn: Turn, text: str) -> str:
    long = [number.text for number in order_numbers(text) if 8 <= len(number.text) <= 40 and number.text[0] != "#"]
    return next((number for number in reversed(long) if not visible(turn, [number])), "")


def _awaits_parcel(request: Request) -> bool:
    return request.is_open and request.kind in ("return", "exchange")


def withdraw(turn: Turn, task: Task) -> None:
    order, request, facts = _which_request(turn, task, can_withdraw)
    proposal = agreed(turn, order, "withdraw", request.id + request.status, [phrase("propose.withdraw", **facts)])
    _require_owner(turn, task, order)
    turn.effects.append(Withdraw(order, request.id, proposal.shown))
    turn.say(phrase("outcome.withdrawn", **facts))


def add_tracking(turn: Turn, task: Task) -> None:
    if not task.subject:
        task.subject = _tracking_number(turn, task.text)
        task.numbers = [number for number in task.numbers if number != task.subject]
        task.number_is_likely = any(len(number) > 3 for number in task.numbers)
    order, request, facts = _which_request(turn, task, _awaits_parcel)
    facts["typed"] = said(number=task.subject)
    proposal = agreed(turn, order, "add_tracking", request.id + task.subject, [phrase("propose.add_tracking", **facts)])
    _require_owner(turn, task, order)
    turn.effects.append(AddTracking(order, request.id, task.subject, proposal.shown))
    turn.say(phrase("outcome.tracking_added", **facts))


def _which_request(turn: Turn, task: Task, suits: Callable[[Request], bool]) -> tuple[Order, Request, dict[str, Facts]]:
    """The one whose reference or item the text names, else the latest. The read-back says which."""
    order = which_order(turn, task, lambda order: any(map(suits, order.requests)))
    now, requests = turn.context.now, [request for request in order.requests if suits(request)]
    if not requests:
        turn.finish(phrase("refuse.no_request", order=order_facts(order, now)), buttons=[person_button(order.number)])
    text = " ".join(task.unread[-1:]) or task.text
    skus = {item.sku for mention in mentioned(text, order.items) for item in mention.items}
    named = [one for one in requests if one.reference in text.upper() or skus & {line.sku for line in one.items}]
    request = (named or requests)[-1]
    products = turn.context.shop.products(request.swapped_skus)
    return order, request, {"order": order_facts(order, now), "request": request_facts(order, request, products, now)}


def _require_owner(turn: Turn, task: Task, order: Order) -> None:
    if access(turn.shopper, order) != Access.FULL:
        hand_off(turn, "unverified", order=order.number, asked=task.text)
