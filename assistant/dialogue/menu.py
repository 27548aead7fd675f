"""The buttons that offer intents."""

from assistant.dialogue.turn import Button, Turn, intent_button

MENU = ("order_status", "return_refund", "cancel_order", "human")


def menu() -> list[Button]:
    return [intent_button(intent) for intent in MENU]


def button_for(turn: Turn, intent: str) -> Button:
    """The shop's own intents go by their titles."""
    own = turn.context.release.content.intents.get(intent)
    if own is None:
        return intent_button(intent)
    return Button(own.title.best_for(turn.state.language), "intent", intent)
