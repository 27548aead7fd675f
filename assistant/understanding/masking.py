"""Personal details taken out of a message, before it is sent to a model, logged or kept as an example."""

import re

from assistant.understanding.entities.addresses import replace_streets
from common.text import EMAIL, LINK, clean
from languages.words import Topic, captured

_words = Topic("masking")
_LOOSE_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64} ?@ ?[\w-]+(?:[.。][a-z0-9-]+)+", re.IGNORECASE)
_SECRET = re.compile(
    rf"({_words.either('BEFORE_A_SECRET')}"
    r"[^\d\n,;]{0,12}?)(?<![!-9;-~])(?!:)(?=[!-~]{0,30}\d)[!-~]{3,}(?: \d+)*",
    re.IGNORECASE,
)
_SECRET_FIRST = re.compile(rf"(?<!\d)\d{{4,5}}(?={_words.either('AFTER_A_SECRET')})", re.IGNORECASE)
_DIGITS = re.compile(r"(?:(?<![A-Za-z])[A-Z]{1,4})?\+?\(?\d(?:[ ()._/\u2010-\u2015-]{0,3}\d){5,}(?:[Xx](?![A-Za-z]))?")
_SPELLED_DIGITS = _words.pattern("SPELLED_DIGITS")
_HARMLESS = re.compile(r"(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]20\d\d|\d{1,5}\.\d\d")  # dates, prices
_INTRODUCTION = _words.pattern("INTRODUCTION")


def mask(text: str) -> str:
    """Any six digits in a row go, however they are grouped: no rule tells a phone from a card or an order number."""
    text = LINK.sub("[link]", clean(text))  # links carry tokens
    if "@" in text:
        text = _LOOSE_EMAIL.sub("[email]", EMAIL.sub("[email]", text))
    text = _INTRODUCTION.sub(lambda found: f"{captured(found)}[name]", text)
    text = replace_streets(text, "[address]")
    text = _SECRET_FIRST.sub("[code]", _SECRET.sub(r"\1[code]", text))
    text = _DIGITS.sub(lambda found: found[0] if _HARMLESS.fullmatch(found[0]) else "[number]", text)
    return _SPELLED_DIGITS.sub("[number]", text)
