"""Whether a message has one of the shop's urgent phrases, and means it."""

import re

from assistant.dialogue import words
from assistant.dialogue.events.new_requests import is_only_order_numbers
from assistant.dialogue.registry import flow_for
from assistant.dialogue.slots.order import visible
from assistant.dialogue.turn import Turn
from assistant.understanding.entities.addresses import delivery
from common.text import fold
from languages.words import Topic

_NUMBER_LABEL = Topic("order_numbers").either("LABEL")


def is_urgent(turn: Turn) -> bool:
    found = words.urgent_phrases(turn.folded, turn.context.release.policy.urgent_phrases)
    return any(not _is_in_an_address(turn, phrase) and not _is_an_order_number(turn, phrase) for phrase in found)


def _is_in_an_address(turn: Turn, phrase: str) -> bool:
    is_awaited = any("address" in flow_for(task.intent).slots for task in turn.state.tasks)
    address = delivery(turn.text, "address" if is_awaited else "").parts.address
    return phrase in fold(address or "")


def _is_an_order_number(turn: Turn, phrase: str) -> bool:
    if not phrase.isdigit():
        return False
    if turn.state.asking_for == "order" and is_only_order_numbers(turn):
        return True
    if re.search(rf"{_NUMBER_LABEL}\W*{phrase}", turn.folded):
        return True
    return visible(turn, [phrase]) is not None
