"""The shop's notice, which is said once in a conversation."""

from assistant.dialogue.facts import said
from assistant.dialogue.turn import Turn, phrase


def say_notice(turn: Turn) -> None:
    text = turn.context.brake.notice
    if text and turn.state.notice_shown != text.joined():
        turn.state.notice_shown = text.joined()
        turn.say(phrase("talk.notice", notice=said(text=text)))
