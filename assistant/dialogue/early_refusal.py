"""Refusing before the questions, where no answer to them could help."""

from assistant.dialogue import rule_facts
from assistant.dialogue.proposals import refuse, require_possible
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn
from orders.types import Change, Kind, Order


def refuse_early(turn: Turn, task: Task, order: Order, kind: Kind) -> None:
    require_possible(turn, task, order, kind)
    if task.problem:
        return
    context = turn.context
    facts = rule_facts.of_change(context, order, Change(kind=kind))
    # The details are still missing, so a rule that reads one gives "staff" here, and the questions go on.
    facts |= {"request.reason": task.reason or None}
    if len(order.items) > 1 and kind != "change_address":
        facts |= {"items.tags": None, "items.skus": None}
    if context.release.decide(kind, facts).outcome.startswith("refuse"):
        refuse(turn, order, kind, context.decide(kind, facts))
