"""Follow-ups to a request: withdrawing it, and adding the tracking number of the parcel sent back."""

import re
from collections.abc import Callable

from assistant.dialogue.effects import AddTracking, Withdraw
from assistant.dialogue.facts import order_facts, request_facts, said, swapped_skus
from assistant.dialogue.flows.person import hand_off
from assistant.dialogue.proposals import agreed
from assistant.dialogue.slots.order import visible, which_order
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn, person_button, phrase
from assistant.understanding.entities.items import mentioned
from assistant.understanding.entities.numbers import order_numbers
from orders.access import Access, access
from orders.changes import can_withdraw
from orders.types import Order, Request
from workflows.facts import Facts

_WITHDRAW = re.compile(
    r"(?<!n't )(?<!not )\b(?:withdraw|cancel|undo|call off|take back) (?:my |the |that |this )?(?:(?!and |or )\w+ )?"
    r"(?:return|exchange|request|cancell?ation|claim|report)\b(?! label)|\bwithdraw (?:it|that)\b"
    r"|(?<![不别])(?<!不要)(?:撤销|撤回|取消)(?:一下|掉)?(?:我的|这个|那个)?(?:退货|换货|退款|售后)?申请"
    r"|(?<![不别])(?<!不要)(?:撤销|撤回|取消)(?:退货|换货|售后)"
    r"|(?:退货|换货|申请)(?:帮我)?(?:撤销|撤回|取消)(?!了[吗么没])|不想?[退换]货?了(?!.*[退换])"
)
_SENT_BACK = re.compile(
    r"\breturn(?:ed)?\b.{0,30}\btracking\b|\b(?:sent|shipped|posted|mailed) .{0,20}back\b|寄回|退回去|寄出"
    r"|退货的?(?:快递|物流|运)?单号"
)
_TRACKING = re.compile(r"\btracking\b|(?:快递|物流|运)单号")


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
    products = turn.context.shop.products(swapped_skus(request))
    return order, request, {"order": order_facts(order, now), "request": request_facts(order, request, products, now)}


def _require_owner(turn: Turn, task: Task, order: Order) -> None:
    if access(turn.shopper, order) != Access.FULL:
        hand_off(turn, "unverified", order=order.number, asked=task.text)
