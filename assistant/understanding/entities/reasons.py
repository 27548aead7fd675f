"""Why the shopper asks, in their own words, and whether the goods are at fault."""

import re

from common.text import fold
from orders.types import Problem

_BECAUSE = re.compile(
    r"\b(?:because|cause|cuz|since|reason(?: is)?|as (?=it|they|i\b))[\s:,]*(?:of )?|因为|原因是?:?|理由是?:?"
)
_CLAUSE = re.compile(r"(?:[^,.;!?。\n]|\.(?=\S))+")
_REASON = re.compile(
    r"\btoo \w+|(?:n'?t|\bnot|\bno longer) (?:fit|like|need|want (?:it|them)|suit|as described|what i)|changed my mind"
    r"|by (?:mistake|accident)|wrong (?:size|colou?r)|\bcheaper\b|poor quality|uncomfortable|\btwice\b|duplicate"
    r"|不想要|不需要|不喜欢|不合[适身]|不好[看用]|太[大小长短紧松贵慢]|[大小]了|[买拍选]错|[买拍][多重]了"
    r"|用不[上到]|色差|不符"
)
_PROBLEMS: dict[Problem, re.Pattern[str]] = {
    "never_came": re.compile(
        r"never (?:came|arrived|got|received|showed|turned)|(?:n'?t|\bnot) (?:get|got|receive[d]?) (?:it|any"
        r"|my|the (?:pa|order))"
        r"|delivered,? but|stolen|(?:parcel|package) (?:is |was |got )?(?:lost|missing)"
        r"|签收.{0,10}没.{0,2}[收拿]到|丢[了件失]|没有?收到(?:货|包裹|快递)"
    ),
    "missing": re.compile(
        r"missing|left out|only (?:got|received)|(?:n'?t|\bnot) in the (?:box|parcel)|[少漏][发了件]|缺[了少件]|只收到"
    ),
    "wrong": re.compile(
        r"wrong (?:item|product|thing|one|model|order)|(?:sent|got|received|delivered"
        r"|came in)(?: \w+){0,2} (?:wrong|different)"
        r"|not what i ordered|[发寄送]错|不是我(?:买|要|拍)的|货不对"
    ),
    "damaged": re.compile(
        r"damage|\bbroken?\b|crack|defect|fault(?:y)|\btorn\b|ripped|leak|shatter|smash|scratch|\bdent"
        r"|stain(?:ed|s?\b)|\bholes?\b"
        r"|chipped|crushed|expired|(?:n'?t|\bnot|stopped) (?:work|turn on|charg)|fell apart"
        r"|[坏碎裂破烂漏][了的]|[损摔压]坏|破[损洞]|质量(?:有|问题)|有(?:问题|瑕疵|划痕|裂)|故障|漏[水液气]"
        r"|不能用|用不了|开不了机|变质|过期|开[线胶]"
    ),
}
_DENIED = re.compile(r"(?:\bnot|n't|\bnothing(?: is|'s)?|\bno|没有?|不是) ?$")


def reason(text: str) -> str:
    folded = fold(text)
    if because := _BECAUSE.search(folded):
        return text[because.end() :].strip()
    clauses = (match for match in _CLAUSE.finditer(folded) if _REASON.search(match[0]) or problem(match[0]))
    return ", ".join(text[clause.start() : clause.end()].strip() for clause in clauses)


def without_reason(text: str) -> str:
    """A number or an item inside the reason is only text, provided that one was named before it."""
    because = _BECAUSE.search(fold(text))
    return text[: because.start()] if because and because.start() else text


def problem(text: str) -> Problem | None:
    folded = fold(text)
    for kind, pattern in _PROBLEMS.items():
        if any(not _DENIED.search(folded[: match.start()]) for match in pattern.finditer(folded)):
            return kind
    return None
