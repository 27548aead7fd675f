"""A new recipient, phone or address. A fragment is recognised as one, and never becomes the address."""

import re
from dataclasses import dataclass

from assistant.understanding.entities import numbers
from common.text import fold, has_han
from languages.words import Topic
from orders.types import ShipTo

MAX_LENGTH = 300

_words = Topic("addresses")
_LABEL = re.compile("|".join(f"(?P<{part}>{label})" for part, label in _words.either_by_key("LABELS").items()))
# What stands between a label and its value: "address [on order #1042 to] 9 Elm St".
_LEAD = re.compile(rf".{{0,60}}?(?:{_words.either('BEFORE_A_VALUE')}|:)[\s:,]*|[\s:,]*")
_OPENING = re.compile(_words.either("OPENING") + "*")
_CLOSING = re.compile(rf"(?:[\s,.;。!?]|{_words.either('CLOSING')})*$")
_LOCATION = re.compile(r"\d|" + _words.either("AREA"))
_SEND_TO = _words.pattern("SEND_TO")
_GOES_ON = _words.pattern("GOES_ON")
_UNIT = _words.pattern("UNIT")
_STREET = _words.pattern("STREET")
_TALK = _words.pattern("TALK")
_NO_NAME = _words.pattern("NO_NAME")
_CITY = _words.pattern("CITY")
_NO_CITY = _words.pattern("NO_CITY")
_PLACE = _words.pattern("PLACE")
_PASTED_PHONE = _words.pattern("PASTED_PHONE")
_PASTED_NAME = _words.pattern("PASTED_NAME")
_AFTER_A_NAME = _words.pattern("AFTER_A_NAME")
_STREET_LINE = _words.pattern("STREET_LINE", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d_]{2,}")
_POSTCODE = re.compile(r"\b\d{4,6}\b|\b[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}\b|\b[a-z]\d[a-z] ?\d[a-z]\d\b")


@dataclass(frozen=True)
class Delivery:
    parts: ShipTo
    fragment: bool  # something was offered as the address that is not a whole one
    asked: str  # the part that the text is about, if it names one: name, phone or address
    rest: str  # the text without the values


def delivery(text: str, answering: str = "") -> Delivery:
    """`answering` is the part that was asked for: then a text with no label is that part."""
    folded = fold(text)
    labels = [(match.lastgroup or "", *match.span()) for match in _LABEL.finditer(folded)]
    if (sent := _SEND_TO.search(folded)) and not labels:
        labels = [("address", sent.start(), sent.end())]
    values: dict[str, str] = {}
    head = text[: labels[0][1]] if labels else text
    rest = head
    ends = [*(label[1] for label in labels[1:]), len(text)]
    for (part, label_start, start), end in zip(labels, ends, strict=False):
        lead = _LEAD.match(folded, start, end)
        value_start = lead.end() if lead and not (sent and start == sent.end()) else start
        is_given = folded[start:value_start].strip() or answering or sent or part == "phone" or values
        value = _trim(text[value_start:end]) if is_given else ""
        if part == "address" and not _LOCATION.search(value):
            value = ""
        if value:
            values[part] = value
        rest += text[label_start:start] + (text[start:end].replace(value, " ") if value else text[start:end])
    if answering and answering not in values and (not labels or is_whole(_trim(head))):
        values[answering] = _trim(head)
        rest = ""
    found = _checked(values, labels[0][0] if labels else "", rest)
    if answering == "address" and not any(dict(found.parts).values()) and is_whole(_trim(text)):
        return _checked({"address": _trim(text)}, "", "")  # the "label" was part of a street's name
    return found


def _trim(value: str) -> str:
    folded = fold(value)
    if rest := _GOES_ON.search(folded):
        folded = folded[: rest.start()]
    opening = _OPENING.match(folded)
    closing = _CLOSING.search(folded, max(len(folded) - 100, 0))
    end = closing.start() if closing else len(folded)
    return re.sub(r",?\s*\n\s*", ", ", value[opening.end() if opening else 0 : end].strip())


def _checked(values: dict[str, str], asked: str, rest: str) -> Delivery:
    address = values.get("address", "")
    if has_han(address) and (mobile := _PASTED_PHONE.search(address)):
        address = _unpack_pasted(address, mobile[0], values)
    phone = numbers.phone(values.get("phone", ""), expected=True)
    name = values.get("name", "")
    is_name = (
        0 < len(name.split()) <= 5
        and len(name) <= 60
        and not re.search(r"[\d?@]", name)
        and not _TALK.search(fold(name))
        and not _NO_NAME.search(fold(name))
    )
    parts = ShipTo(
        name=name if is_name else None,
        phone=phone if phone and "*" not in phone else None,
        address=address if is_whole(address) else None,
    )
    return Delivery(parts, bool(address) and not parts.address, asked, rest)


def _unpack_pasted(pasted: str, mobile: str, values: dict[str, str]) -> str:
    """Chinese shoppers paste all three at once: 张三 13800138000 上海市…"""
    values.setdefault("phone", mobile)
    pasted = pasted.replace(mobile, " ")
    if name := _PASTED_NAME.search(pasted):
        values.setdefault("name", _AFTER_A_NAME.sub("", name[0]))
        pasted = pasted.replace(name[0], " ", 1)
    return pasted.strip(" ,")


def is_whole(address: str) -> bool:
    """A street and a town at least."""
    folded = fold(address)
    if not 8 <= len(address) <= MAX_LENGTH or "?" in address or _TALK.search(folded):
        return False
    if has_han(address):
        city = _CITY.search(_NO_CITY.sub("", folded))
        return bool(city and _PLACE.search(folded, city.end()))
    bare = _UNIT.sub("", folded).strip(" ,")
    postcode = list(_POSTCODE.finditer(bare, 1))[-1:]  # not at the very start, where it is a house number
    if postcode:
        bare = bare[: postcode[0].start()] + bare[postcode[0].end() :]
    street = _STREET.search(bare)
    has_street = bool(street or re.search(r"\d", bare))
    places = [part for part in bare.split(",") if _NAME.search(part)]
    has_town = len(places) > 1 or bool(_NAME.search(bare, street.end()) if street else postcode)
    return has_street and has_town and len(_NAME.findall(bare)) >= 2 and bool(re.search(r"\d", folded))


def replace_streets(text: str, replacement: str) -> str:
    """Replace each street that has a house number, wherever it stands."""
    return _STREET_LINE.sub(replacement, text)
