"""The shop's answers to common questions."""

from assistant.dialogue.declaration import Flow, ReplyEntry
from assistant.dialogue.declaration import gettext_noop as _
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Button, Turn, intent_button, person_button, phrase
from workflows.content import Text


def answer(turn: Turn, task: Task) -> None:
    task.faq = task.faq or _which_faq(turn, task.text)
    turn.notes["faq"] = task.faq
    if _has_an_answer(turn, task.faq):
        turn.say(phrase(f"faq:{task.faq}"))
    else:
        turn.state.unclear_text = task.text
        turn.say(phrase("faq.no_answer"), buttons=[person_button(reason="faq")])


def _which_faq(turn: Turn, text: str) -> str:
    """Where none is sure, the likely ones are offered instead."""
    match = turn.understanding.faq(text)
    likely = [key for key in match.likely if _has_an_answer(turn, key)]
    if likely and not match.sure:
        buttons = [_button(turn, key, offered=len(likely) == 1) for key in likely]
        turn.finish(phrase("faq.which"), buttons=[*buttons, intent_button("human")])
    return match.sure or ""


def _has_an_answer(turn: Turn, key: str) -> bool:
    faq = turn.context.release.content.faqs.get(key)
    return faq is not None and faq.answer != Text()


def _button(turn: Turn, key: str, *, offered: bool) -> Button:
    title = turn.context.release.content.faqs[key].title
    return Button(title.best_for(turn.state.language), "faq", key, offered=offered)


FLOW = Flow(
    intent="faq",
    title=_("FAQ"),
    position=130,
    run=answer,
    replies=(
        ReplyEntry("product", "faq.which", _("Offering likely FAQ answers")),
        ReplyEntry("product", "faq.no_answer", _("The shop has given no answer")),
    ),
)
