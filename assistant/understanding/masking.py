"""Personal details taken out of a message, before it is sent to a model, logged or kept as an example."""

import re

from common.text import EMAIL, HAN, LINK, clean

_LOOSE_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64} ?@ ?[\w-]+(?:[.。][a-z0-9-]+)+", re.IGNORECASE)
_SECRET = re.compile(
    r"((?:(?<![a-z])(?:code|otp|pin|cvv|cvc|passcode|password|passport)|[验驗][证證][码碼]|校验码|安全码|密[码碼]|[护護]照)"
    r"[^\d\n,;]{0,12}?)(?<![!-9;-~])(?!:)(?=[!-~]{0,30}\d)[!-~]{3,}(?: \d+)*",
    re.IGNORECASE,
)
_SECRET_FIRST = re.compile(r"(?<!\d)\d{4,5}(?= is (?:my|the|your) (?:\w+ )?(?:code|otp|pin)|是[^,]{0,3}验证码)", re.I)
_DIGITS = re.compile(r"(?:(?<![A-Za-z])[A-Z]{1,4})?\+?\(?\d(?:[ ()._/\u2010-\u2015-]{0,3}\d){5,}(?:[Xx](?![A-Za-z]))?")
_SPELLED_DIGITS = re.compile("[零〇一幺二三四五六七八九]{6,}")
_HARMLESS = re.compile(r"(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]20\d\d|\d{1,5}\.\d\d")  # dates, prices
_STREET = re.compile(
    r"(?<![\w#])\d{1,5}[a-z]?,? (?:(?!(?:the|my|a|to|on|in|of|is|for|days?)\b)[a-z.'-]+ ){1,3}"
    r"(?:street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|court|ct|place|terrace|way)\b"
    r"(?:[.,]? (?:apt|apartment|suite|unit|flat)\.? ?#?\w+)?"
    rf"|(?:(?![成到为是址寄送改])[{HAN}]){{1,20}}(?:路|街|大道|巷|弄|小区|花园|大厦|村)"
    r"(?:\d{1,5}(?:号楼|号院|[号號栋幢室弄楼层-]|单元)+)+\d*",
    re.IGNORECASE,
)
_INTRODUCTION = re.compile(
    r"((?i:\bmy name(?: is|'s)) )[\w'-]+(?: [A-Z][\w'-]+)*"
    r"|(\b(?i:this is|i am|i'm) )[A-Z][a-z'-]+(?: [A-Z][a-z'-]+)*"
    rf"|(我叫|我的名字[是叫]|我姓)[{HAN}]{{1,3}}"
)


def mask(text: str) -> str:
    """Any six digits in a row go, however they are grouped: no rule tells a phone from a card or an order number."""
    text = LINK.sub("[link]", clean(text))  # links carry tokens
    if "@" in text:
        text = _LOOSE_EMAIL.sub("[email]", EMAIL.sub("[email]", text))
    text = _INTRODUCTION.sub(lambda found: f"{found[1] or found[2] or found[3]}[name]", text)
    text = _STREET.sub("[address]", text)
    text = _SECRET_FIRST.sub("[code]", _SECRET.sub(r"\1[code]", text))
    text = _DIGITS.sub(lambda found: found[0] if _HARMLESS.fullmatch(found[0]) else "[number]", text)
    return _SPELLED_DIGITS.sub("[number]", text)
