"""Greetings, thanks and goodbyes."""

from assistant.dialogue.declaration import Flow, ReplyEntry
from assistant.dialogue.declaration import gettext_noop as _
from assistant.dialogue.menu import menu
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn, phrase
from common.text import fold
from languages.words import Topic

_PATTERNS = {
    "talk.goodbye": Topic("conversation").pattern("GOODBYE"),
    "talk.thanks": Topic("conversation").pattern("THANKS"),
    "talk.greeting": Topic("conversation").pattern("GREETING"),
}


def small_talk(turn: Turn, task: Task) -> None:
    key = _reply_to(turn, fold(task.text))
    turn.say(phrase(key), buttons=menu() if key == "talk.greeting" else [])


def _reply_to(turn: Turn, folded: str) -> str:
    for key, pattern in _PATTERNS.items():
        if pattern.search(folded):
            return key
    return "talk.ok" if turn.state.active_at else "talk.greeting"


FLOW = Flow(
    intent="small_talk",
    title=_("Small talk"),
    position=150,
    run=small_talk,
    replies=(
        ReplyEntry("talk", "talk.greeting", _("Greeting"), informational=True),
        ReplyEntry("talk", "talk.thanks", _("Answer to thanks"), informational=True),
        ReplyEntry("talk", "talk.goodbye", _("Goodbye"), informational=True),
        ReplyEntry("talk", "talk.ok", _("Acknowledgement"), informational=True),
    ),
)
