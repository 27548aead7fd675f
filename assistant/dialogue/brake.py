"""Which flows the brake has switched off."""

from assistant.dialogue.context import Context
from assistant.dialogue.registry import flow_for


def is_switched_off(context: Context, intent: str) -> bool:
    if intent in context.brake.flows_off:
        return True
    return context.brake.mode in ("off", "answers_only") and flow_for(intent).is_a_change
