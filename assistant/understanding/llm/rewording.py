"""Letting the model reword an informational reply, without showing it a fact or taking one from it."""

import json
import re
from collections import Counter

from liquid.exceptions import LiquidError

from assistant.understanding.llm import calls
from assistant.understanding.reading import ModelUse
from common.text import HAN, clean, fold, storable
from languages.words import Topic, codes_by_script
from workflows.snapshot import Written

_PLACEHOLDER = re.compile(r"\[[a-z_]+\.[a-z_]+\]")
_NUMBERS = r"\d+(?:[.,:/-]\d+)*|[%$€£¥]|" + Topic("numbers").either("NUMBER_WORDS")
_DATES = Topic("numbers").either("TIME_WORDS")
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
        and codes_by_script(text) == codes_by_script(outline)
        and Counter(_PLACEHOLDER.findall(text)) == Counter(_PLACEHOLDER.findall(outline))
        and _fixed_parts(text) == _fixed_parts(outline)
    )


def _fixed_parts(text: str) -> Counter[str]:
    return Counter(_FIXED.findall(fold(clean(_PLACEHOLDER.sub(" ", text)))))
