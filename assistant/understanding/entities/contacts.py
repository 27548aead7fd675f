"""The emails and phones in a message, and whether the shopper gives them as their own."""

import re
from dataclasses import dataclass
from typing import Literal

from assistant.understanding.entities import numbers
from common.text import EMAIL, fold

# own: "my email is…". denied: "not…". bare: the message says nothing else. mention: plainly somebody else's.
type Role = Literal["own", "denied", "bare", "mention", "unsure"]

_WAY = r"(?:e-?mail(?: address)?|mail|(?:tele|cell ?)?phone(?: number| no)?|mobile(?: number)?|cell|number|tel)"
_WHICH = r"(?:(?:new|correct|right|real|actual|other|work|personal|best|own|current|contact|direct) ){0,3}"
_CHINESE_WAY = r"(?:(?:电子)?(?:邮箱(?:地址)?|邮件|(?:联系)?(?:电话|手机)(?:号码?)?|号码|联系方式))"

# What stands just before a contact.
_MINE = re.compile(
    rf"(?:\bmy {_WHICH}(?:{_WAY}|whatsapp|contact(?: details| info)?|address)"
    r"(?: (?:has changed|changed|is|should be|to|now|actually))*"
    r"|\b(?:reach|contact|e-?mail|mail|call|ring|phone|text|message|write|reply|back|answer)(?: to)? me"
    r"(?: back)?(?: instead)?(?: (?:at|on|via|by|through|under)(?: e-?mail| phone)?(?: at| on)?)?"
    r"|\b(?:be reached|be contacted|reachable|i'?m|i am) (?:at|on)|\bmine(?: is|'s)"
    r"|\b(?:send|e-?mail) (?:the|your) (?:reply|answer) to"
    rf"|(?:我|本人)的?(?:新的?|正确的?)?{_CHINESE_WAY}|联系我|(?:回复?|打给|发给|通知)我|给我(?:回电|打电话|发邮件))"
    r"(?:的话|请|就|可以|应该|改成|改为|换成|是|为|打|用|发|到|'s|[\s:,=<(-])*$"
)
_LABEL = re.compile(
    r"(?:^|[.,;!?。\n]|\b(?:or|and)\b|或者?) ?"
    rf"(?:the )?{_WHICH}(?:{_WAY}|(?:正确的?|新的?)?{_CHINESE_WAY})(?: is|是|为)?[\s:]*$"
)
_DENIED = re.compile(
    r"(?:\b(?:not|instead of|rather than|don'?t (?:use|write to|e-?mail|call)|remove|delete|forget"
    r"|no longer (?:use|have(?: access to)?)|used to be)|不是|不要用|别用|不用|删[掉除])[\s:]*$"
)
_NEGATION = re.compile(r"n'?t\b|\b(?:not|never|stop|no longer)\b|不是|不要|不用|不能|别")
_REPORTED = re.compile(r"\b(?:said|says|wrote|some(?:one|body)|they|he|she)\b|[他她人]说|有人")
_SENDER = re.compile(r"\b(?:from|us at)[\s:]*$|来自$")
_NO_WAY_TO_REACH = re.compile(
    r"(?:\b(?:order|tracking|parcel|invoice|card|account|reference|ref|serial|transaction)\b"
    r"(?: (?:number|no|id|code))?(?: is)?|订单号?|单号|卡号|账号|编号|尾号)[\s:.#是为]*$"
)

# What stands just after one.
_MINE_AFTER = re.compile(
    rf"^\W*(?:(?:is|that'?s|that is|this is) (?:mine|my {_WHICH}{_WAY})|to reach me"
    rf"|(?:这|那)?是我的{_CHINESE_WAY}?(?!\w)|(?:可以|能)?(?:联系|找)到?我|给我回)"
)
_NUMBER_AFTER = re.compile(r"^\W*(?:(?:is|that'?s) (?:my|the) (?:order|tracking)|是(?:我的)?(?:订单|快递|运)?单?号)")
_DENIED_AFTER = re.compile(r"^\s*(?:(?:is|was)(?:n'?t| not| wrong| a typo)|,?(?:不是我的|不用了|不对|[写打输]错))")

# What stands anywhere in the message.
_THE_CONTACT = r"(?:e-?mail(?: address)?|phone(?: number)?|number(?! of)|contact)\b"
_WITHDRAWS = re.compile(
    rf"\b(?:(?:not|isn'?t) my|wrong(?! number)|(?:remove|delete|forget|don'?t use) (?:my|that|the|this)) {_THE_CONTACT}"
    rf"|\b{_THE_CONTACT}.{{0,12}}\b(?:is wrong|don'?t use it)|\b(?:stop|don'?t) (?:e-?mail|call)(?:ing)? me\W*$"
    rf"|不是我的{_CHINESE_WAY}|{_CHINESE_WAY}(?:[写打输填]?错了|不对|不用了|删[掉除了])"
    r"|(?:别|不要)再?给我(?:发邮件|打电话)"
)
_SOMEBODY_ELSE = re.compile(
    r"\b(?:gift|present|recipient|friend|wife|husband|partner|mother|mum|mom|father|dad|sister|brother|son|daughter"
    r"|colleague|neighbou?r|courier|driver|his|her|their|he|she)s?\b|\w's (?:e-?mail|phone|number)"
    r"|礼物|送给|收[件货]人|朋友|同事|老[公婆]|家人|[妈爸姐哥妹弟]|快递员|(?<!其)[他她]"
)
_CORRECTING = r"\b(?:sorry|typo|oops|meant|mistake|wrong|correction|instead|should be)\b|错了|不对|应该是|改[成为]|换成"
_ADDING = r"\b(?:also|too|as well|or)\b|也可以|也行|或者?|还有|另外"
_CORRECTS = re.compile(_CORRECTING)
_ADDS = re.compile(_ADDING)
_BETWEEN_TWO = re.compile(rf"(?:{_ADDING}|\band\b|[ ,/])*")
_FILLER = re.compile(
    rf"{_CORRECTING}|{_ADDING}"
    r"|\b(?:actually|no|yes|sure|ok(?:ay)?|please|thanks?|you|can|it'?s|it|is|was|use|try|here|make|that'?s|that|this"
    r"|one|my|a|the|made|i|and|but|oh|hi|just|at|on|fine|works|best|btw|wait|typed|right|correct|address|contact"
    r"|call|text|ring|whatsapp|write|now"
    r"|order|number|to)\b|\d|订单号?|发邮件|写信|到|就行|换个邮箱"
    r"|不好意思|抱歉|刚才|谢谢|麻烦|好的?|这个|可以|[写打输发是用请吧哦就您你了而]|\W"
)
_FOR_A_PERSON = re.compile(r"\b(?:want|need|talk|speak|with|person|human|agent|someone)\b|我要|[转找]?人工(?:客服)?")
_CLAUSE_ENDS = (".", ",", ";", "!", "?", "。", "\n")
_LOOKS_LIKE_A_PHONE = re.compile(r"[+(].*|1[3-9]\d{9}|(?=(?:\D*\d){10})\d+(?:[ .-]\d+){1,4}")
_MOST_DIGITS = 15


@dataclass(frozen=True)
class Contacts:
    found: dict[str, Role]  # in the order written
    is_all: bool  # the message says nothing else
    corrects: bool
    adds: bool
    withdraws: bool  # "that's not my email", "delete my number"

    def having(self, *roles: Role) -> list[str]:
        return [contact for contact, role in self.found.items() if role in roles]


def contacts(text: str, *, expects_a_phone: bool = False, asks_for_a_person: bool = False) -> Contacts:
    """Unless a phone is expected, digits are one only where they look it, or the text says so."""
    folded = fold(text)
    found: dict[str, Role] = {}
    rest = ""
    start = 0
    role: Role = "unsure"
    for first, last in numbers.contact_spans(text):
        before = folded[start:first]
        contact = text[first:last]
        is_listed = role != "denied" and bool(found) and _BETWEEN_TWO.fullmatch(before) is not None
        role = role if is_listed else _role(before, folded[last:], folded)
        is_called_one = expects_a_phone or role in ("own", "denied") or _LABEL.search(before[-100:]) is not None
        is_another_number = _NO_WAY_TO_REACH.search(before[-100:]) or _NUMBER_AFTER.match(folded[last:])
        if "@" in contact or (not is_another_number and _is_a_phone(contact, is_called_one=is_called_one)):
            found[contact] = role
        rest += _LABEL.sub(" ", _DENIED.sub(" ", _MINE.sub(" ", before))) + " "
        start = last
    rest += _DENIED_AFTER.sub(" ", _MINE_AFTER.sub(" ", folded[start:]))
    if asks_for_a_person:
        rest = _FOR_A_PERSON.sub(" ", rest)
    is_all = not _FILLER.sub("", _WITHDRAWS.sub(" ", rest))
    return Contacts(
        {contact: "bare" if is_all and role == "unsure" else role for contact, role in found.items()},
        is_all=is_all,
        corrects=_CORRECTS.search(folded) is not None or "denied" in found.values(),
        adds=_ADDS.search(folded) is not None,
        withdraws=_WITHDRAWS.search(folded) is not None,
    )


def _role(before: str, after: str, whole: str) -> Role:
    before = before[-100:]
    if _DENIED.search(before) or _DENIED_AFTER.match(after):
        return "denied"
    if mine := _MINE.search(before):
        lead = before[: mine.start()]
        clause = lead[max(map(lead.rfind, _CLAUSE_ENDS)) + 1 :]
        if _REPORTED.search(clause):
            return "unsure"
        if not _NEGATION.search(clause):
            return "own"
        return "denied" if _NEGATION.search(clause[-12:]) else "unsure"
    if _MINE_AFTER.match(after):
        return "own"
    return "mention" if _SENDER.search(before) or _SOMEBODY_ELSE.search(EMAIL.sub(" ", whole)) else "unsure"


def _is_a_phone(digits: str, *, is_called_one: bool) -> bool:
    if "*" in digits or sum(map(str.isdigit, digits)) > _MOST_DIGITS:
        return False
    return is_called_one or _LOOKS_LIKE_A_PHONE.fullmatch(digits) is not None
