"""What the flows that amend an earlier request share."""

from collections.abc import Callable

from assistant.dialogue.facts import change_facts, order_facts
from assistant.dialogue.handoff import hand_off
from assistant.dialogue.slots.order import which_order
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn, person_button, phrase
from assistant.understanding.entities.items import mentioned
from orders.types import Order, Request
from workflows.facts import Facts


def which_request(turn: Turn, task: Task, suits: Callable[[Request], bool]) -> tuple[Order, Request, dict[str, Facts]]:
    """The one whose reference or item the text names, else the latest. The read-back says which."""
    now = turn.context.now
    order = which_order(turn, task, lambda order: any(map(suits, order.requests)))
    requests = [request for request in order.requests if suits(request)]
    if not requests:
        turn.finish(phrase("refuse.no_request", order=order_facts(order, now)), buttons=[person_button(order.number)])
    text = " ".join(task.unread[-1:]) or task.text
    named = _named_in(text, order, requests)
    request = (named or requests)[-1]
    products = turn.context.shop.products(request.swapped_skus)
    return order, request, change_facts(order, request, products, now)


def _named_in(text: str, order: Order, requests: list[Request]) -> list[Request]:
    skus = {item.sku for mention in mentioned(text, order.items) for item in mention.items}
    return [
        request
        for request in requests
        if request.reference in text.upper() or any(line.sku in skus for line in request.items)
    ]


def require_owner(turn: Turn, task: Task, order: Order) -> None:
    if not turn.owns(order):
        hand_off(turn, "unverified", order=order.number, asked=task.text)
