"""Every flow, found in `flows/`. Each file there declares one, as `FLOW`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from assistant.dialogue import flows
from assistant.dialogue.declaration import Flow
from assistant.dialogue.own_intents import OWN_INTENT
from orders.types import Kind

OFF_TOPIC = "other"  # the one built-in intent that has no flow


@cache
def all_flows() -> dict[str, Flow]:
    """By intent. They are read on first use, because the code that they share looks flows up too."""
    modules = iter_modules(flows.__path__, f"{flows.__name__}.")
    declared: list[Flow] = [import_module(module.name).FLOW for module in modules]
    declared.sort(key=lambda flow: flow.position)
    return {flow.intent: flow for flow in declared}


def flow_for(intent: str | None) -> Flow:
    """Any intent that is not built in is one of the shop's own."""
    return all_flows().get(intent or "", OWN_INTENT)


def flow_of_kind(kind: Kind) -> Flow:
    return next(flow for flow in all_flows().values() if flow.kind == kind)


def taught_intents() -> tuple[str, ...]:
    """Those that are learned from examples."""
    return (*(flow.intent for flow in all_flows().values() if not flow.recognises), OFF_TOPIC)
