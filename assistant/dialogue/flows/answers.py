"""Replies that need no shop data: the FAQ, the shop's own intents, and small talk."""

from assistant.dialogue.facts import said
from assistant.dialogue.flows.person import hand_off
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Button, Turn, intent_button, person_button, phrase
from common.text import fold
from languages.words import Topic
from workflows.content import Text

MENU = ("order_status", "return_refund", "cancel_order", "human")
_SMALL_TALK = {
    "talk.goodbye": Topic("conversation").pattern("GOODBYE"),
    "talk.thanks": Topic("conversation").pattern("THANKS"),
    "talk.greeting": Topic("conversation").pattern("GREETING"),
}


def menu() -> list[Button]:
    return [intent_button(intent) for intent in MENU]


def title(turn: Turn, text: Text) -> str:
    return text.best_for(turn.state.language)


def small_talk(turn: Turn, task: Task) -> None:
    folded = fold(task.text)
    otherwise = "talk.ok" if turn.state.active_at else "talk.greeting"
    key = next((key for key, pattern in _SMALL_TALK.items() if pattern.search(folded)), otherwise)
    turn.say(phrase(key), buttons=menu() if key == "talk.greeting" else [])


def faq(turn: Turn, task: Task) -> None:
    faqs = turn.context.release.content.faqs
    if not task.subject:
        match = turn.understanding.faq(task.text)
        likely = [key for key in match.likely if key in faqs and faqs[key].answer != Text()]
        if not match.sure and likely:
            buttons = [Button(title(turn, faqs[key].title), "faq", key, offered=len(likely) == 1) for key in likely]
            turn.finish(phrase("faq.which"), buttons=[*buttons, intent_button("human")])
        task.subject = match.sure or ""
    turn.notes["faq"] = task.subject
    if task.subject in faqs and faqs[task.subject].answer != Text():
        turn.say(phrase(f"faq:{task.subject}"))
    else:
        turn.state.unclear_text = task.text
        turn.say(phrase("faq.no_answer"), buttons=[person_button(reason="faq")])


def own_intent(turn: Turn, task: Task) -> None:
    intent = turn.context.release.content.intents.get(task.intent)
    if intent is None or intent.answer == Text():
        hand_off(turn, "cannot_do", asked=task.text)
    turn.say(phrase(f"intent:{task.intent}"))


def notice(turn: Turn) -> None:
    """The shop's notice, once in a conversation."""
    text = turn.context.brake.notice
    if text and turn.state.notice_shown != text.joined() and turn.state.mode != "human":
        turn.state.notice_shown = text.joined()
        turn.say(phrase("talk.notice", notice=said(text=text)))
