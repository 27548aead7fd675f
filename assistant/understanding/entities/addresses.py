"""A new recipient, phone or address. A fragment is recognised as one, and never becomes the address."""

import re
from dataclasses import dataclass

from assistant.understanding.entities import numbers
from common.text import HAN, fold, has_han
from orders.types import ShipTo

MAX_LENGTH = 300

_LABELS = {
    "name": (
        r"\b(?:recipient(?:'s)?(?: name)?|receiver|name)\b|收[件货]人(?!的?(?:电话|手机|地址))(?:姓名)?|联系人"
        r"|姓名"
    ),
    "phone": r"\b(?:(?:phone|mobile|contact)(?: number| no\.?)?|tel)\b|(?:联系)?(?:电话|手机)(?:号码?)?|联系方式",
    "address": r"\baddress\b|地址|所在地区",
}
_LABEL = re.compile("|".join(f"(?P<{part}>{pattern})" for part, pattern in _LABELS.items()))
_SEND_TO = re.compile(r"\b(?:send|ship|deliver|redirect|moved?)\b(?:(?! to ).){0,40} to (?!change)|改?[寄送发][到往]")
# What stands between a label and its value: "address [on order #1042 to] 9 Elm St".
_LEAD = re.compile(r".{0,60}?(?:\bto\b|\bis\b|\bshould be\b|:|[改换][成为到]|是|为)[\s:,]*|[\s:,]*")
_OPENING = re.compile(
    r"(?:(?:no|yes|sorry|actually|ok|sure|please|it'?s|it is|use|make it|make that|i meant|to)\b[\s,:]*"
    r"|不对,?|改[成为到]|是)*"
)
_CLOSING = re.compile(
    r"(?:[\s,.;。!?]|\b(?:please|thanks|thank you|instead|and(?: the| my)?)\b|谢谢|可以吗|好吗|吧|吗)*$"
)
# Where a value gives way to the rest of the message: "… for order #1", "… and cancel #2".
_GOES_ON = re.compile(
    r"\s(?:for|on) (?:my )?(?:order\b|#)|,? ?(?:顺便|另外|然后|还有|并且|因为)|\bbecause\b|[,.] i(?:'\w+)? [a-z]"
    r"|(?:,? (?:and|also|then)\b|[.;!]),? (?:(?:also|then|please|can you) ){0,3}"
    r"(?:cancel|return|exchange|refund|where|when|tell|let|check|track) (?:(?:my|the|order|it|is|will|me)\b|#|[a-z]*\d)"
)
_UNIT = re.compile(r"\b(?:flat|apt|apartment|unit|suite|room|floor|building|block)\b\.? ?#?\w+")
_STREET = re.compile(r"\b(?:street|st|road|rd|avenue|ave|lane|ln|drive|dr|way|boulevard|blvd|court|place|close)\b")
_NAME = re.compile(r"[^\W\d_]{2,}")
_POSTCODE = re.compile(r"\b\d{4,6}\b|\b[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}\b|\b[a-z]\d[a-z] ?\d[a-z]\d\b")
_TALK = re.compile(r"\b(?:not|instead|wrong|should|same|rather|my|you|it's|is|are)\b|不是|写错|填错|其他不变|不变|我")
_NO_NAME = re.compile(r"^(?:i|hi|hello|hey|wait|help|what|hm+)\b(?!\.)|n't\b|不知道|[你您]好|等一?[等下]")
_CHINESE_CITY = re.compile(r"[省市县州]|北京|上海|天津|重庆|香港|澳门|.{4}区")
_CHINESE_PLACE = re.compile(r"[路街道巷弄村镇乡苑园厦楼]|小区|大学|广场|公寓")
_CHINESE_NAME = re.compile(rf"(?:^|(?<=[\s,]))[{HAN}]{{2,4}}(?<![省市区县镇路号室楼村街道园苑])(?=[\s,]|$)")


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
    rest = head = text[: labels[0][1]] if labels else text
    for (part, label_start, start), end in zip(labels, [*(label[1] for label in labels[1:]), len(text)], strict=False):
        lead = _LEAD.match(folded, start, end)
        value_start = lead.end() if lead and not (sent and start == sent.end()) else start
        told = folded[start:value_start].strip() or answering or sent or part == "phone" or values
        value = _trim(text[value_start:end]) if told else ""
        if part == "address" and not re.search(r"\d|[省市区县路]", value):
            value = ""
        if value:
            values[part] = value
        rest += text[label_start:start] + (text[start:end].replace(value, " ") if value else text[start:end])
    if answering and answering not in values and (not labels or is_whole(_trim(head))):
        values[answering], rest = _trim(head), ""
    found = _checked(values, labels[0][0] if labels else "", rest)
    if answering == "address" and not any(dict(found.parts).values()) and is_whole(_trim(text)):
        return _checked({"address": _trim(text)}, "", "")  # the "label" was part of a street's name
    return found


def _trim(value: str) -> str:
    folded = fold(value)
    folded = folded[: rest.start()] if (rest := _GOES_ON.search(folded)) else folded
    opening, closing = _OPENING.match(folded), _CLOSING.search(folded, max(len(folded) - 100, 0))
    end = closing.start() if closing else len(folded)
    return re.sub(r",?\s*\n\s*", ", ", value[opening.end() if opening else 0 : end].strip())


def _checked(values: dict[str, str], asked: str, rest: str) -> Delivery:
    address = values.get("address", "")
    if has_han(address) and (mobile := re.search(r"(?<!\d)1\d{10}(?!\d)", address)):
        address = _unpack_label(address, mobile[0], values)
    phone, name = numbers.phone(values.get("phone", ""), expected=True), values.get("name", "")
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


def _unpack_label(pasted: str, mobile: str, values: dict[str, str]) -> str:
    """Chinese shoppers paste all three at once: 张三 13800138000 上海市…"""
    values.setdefault("phone", mobile)
    pasted = pasted.replace(mobile, " ")
    if name := _CHINESE_NAME.search(pasted):
        values.setdefault("name", name[0].removesuffix("收"))
        pasted = pasted.replace(name[0], " ", 1)
    return pasted.strip(" ,")


def is_whole(address: str) -> bool:
    """A street and a town at least."""
    folded = fold(address)
    if not 8 <= len(address) <= MAX_LENGTH or "?" in address or _TALK.search(folded):
        return False
    if has_han(address):
        city = _CHINESE_CITY.search(folded.replace("小区", ""))
        return bool(city and _CHINESE_PLACE.search(folded, city.end()))
    bare = _UNIT.sub("", folded).strip(" ,")
    postcode = list(_POSTCODE.finditer(bare, 1))[-1:]  # not at the very start, where it is a house number
    if postcode:
        bare = bare[: postcode[0].start()] + bare[postcode[0].end() :]
    street = _STREET.search(bare)
    has_street = bool(street or re.search(r"\d", bare))
    places = [part for part in bare.split(",") if _NAME.search(part)]
    has_town = len(places) > 1 or bool(_NAME.search(bare, street.end()) if street else postcode)
    return has_street and has_town and len(_NAME.findall(bare)) >= 2 and bool(re.search(r"\d", folded))
