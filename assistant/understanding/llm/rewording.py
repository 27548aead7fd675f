"""Letting the model reword an informational reply, without showing it a fact or taking one from it."""

import json
import re
from collections import Counter

from liquid.exceptions import LiquidError

from assistant.understanding.llm import calls
from assistant.understanding.reading import ModelUse
from common.text import HAN, clean, fold, has_han, storable
from workflows.snapshot import Written

_PLACEHOLDER = re.compile(r"\[[a-z_]+\.[a-z_]+\]")
_NUMBERS = (
    r"\d+(?:[.,:/-]\d+)*|[%$€£¥]|\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|half|dozen"
    r"|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|first|second|third)\b"
    r"|[零〇二两三四五六七八九十百千万半]|一(?![下些起直切样定])"
)
_DATES = (
    r"\b(?:today|tonight|tomorrow|yesterday|soon|shortly|(?:minute|hour|day|week|month|year)s?|weekend|noon|morning"
    r"|afternoon|evening|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:jan|febr)uary|march|april|may|june|july|august"
    r"|october|(?:septem|novem|decem)ber|christmas)\b|[天日周月年晚]|星期|礼拜|小时|分钟|[上中下]午|马上|很快"
)
_LINKS = rf"[^\s{HAN}]*(?:://|@|[a-z0-9]\.[a-z]{{2}})[!-~]*(?<![.,!?])|[\[\]<>{{}}]"
# What a rewording may neither add nor lose.
_FIXED = re.compile(rf"{_LINKS}|{_NUMBERS}|{_DATES}")


def reworded(prompt: str, written: Written, use: ModelUse) -> str:
    """The model's wording with the facts put back, or else the reply as it was. Raises `Unavailable`."""
    facts = {f"[{name}]": str(value) for name, value in written.values.items() if _is_shown(value)}
    outline = _outline(written)
    # A filter or a comparison can make the wording depend on a fact's value. No placeholder can stand for that.
    if not outline or _filled(outline, facts) != written.text:
        return written.text
    question = json.dumps(outline, ensure_ascii=False)
    text = calls.ask(prompt, question, "text", lambda text: _is_faithful(text, outline), use)
    return _filled(text, facts) if text else written.text


def _is_shown(value: object) -> bool:
    return value is not None and not isinstance(value, bool)


def _outline(written: Written) -> str:
    placeholders = {name: f"[{name}]" if _is_shown(value) else value for name, value in written.values.items()}
    try:
        return written.template.fill(placeholders) if written.template else ""
    except (LiquidError, ArithmeticError, ValueError):
        return ""


def _filled(text: str, facts: dict[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda found: facts.get(found[0], found[0]), text)


def _is_faithful(text: str, outline: str) -> bool:
    return (
        0 < len(text) <= 2 * len(outline) + 40
        and text == storable(text)
        and has_han(text) == has_han(outline)
        and Counter(_PLACEHOLDER.findall(text)) == Counter(_PLACEHOLDER.findall(outline))
        and _fixed_parts(text) == _fixed_parts(outline)
    )


def _fixed_parts(text: str) -> Counter[str]:
    return Counter(_FIXED.findall(fold(clean(_PLACEHOLDER.sub(" ", text)))))
