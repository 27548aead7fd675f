"""The flow of an intent that the shop added: its answer, or else staff."""

from assistant.dialogue.declaration import Flow
from assistant.dialogue.handoff import hand_off
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn, phrase
from workflows.content import Text


def answer(turn: Turn, task: Task) -> None:
    intent = turn.context.release.content.intents.get(task.intent)
    if intent is None or intent.answer == Text():
        hand_off(turn, "cannot_do", asked=task.text)
    turn.say(phrase(f"intent:{task.intent}"))


OWN_INTENT = Flow(intent="", title="", run=answer)  # the release has each one's name and title
