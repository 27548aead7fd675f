"""The words that steer a conversation, whatever the flow. Every function takes folded text."""

import re
from collections.abc import Sequence
from functools import lru_cache

from common.text import fold

_GAP = r"[\s,.!。~、]*"
_POLITE = (
    r"please|pls|thanks|thank you|so much|very much|a lot|thx|sorry|oh|um|well|actually|then|just|谢谢你?"
    r"|麻烦[你您]?了?|请|吧|啦|了|啊"
    r"|呀|哈|哦|亲|那就?|还是|我"
)
_YES = (
    r"yes|yeah|yep|yup|yea|y|sure|ok|okay|confirm(?:ed)?|i confirm|correct|(?:that'?s|that is) (?:right|correct|fine)"
    r"|it'?s (?:right|correct)"
    r"|go ahead|go for it|that'?s the one|exactly|do it|please do|proceed|absolutely|definitely|of course"
    r"|sounds good|looks (?:good|right)"
    r"|i'?m sure|alright|👍"
    r"|是的?|对(?!了)的?|好(?!了)的?|好滴|嗯|恩|行(?!了)|可以的?|确认|确定|没错|没问题|同意|就这样|就是这[个单]|正确|无误"
)
# Made of a yes's words, and no yes: "ok...", a tag question, "it's me", "that will do", or finding that all is well.
_NOT_QUITE_YES = re.compile(
    r"\.\.|(?:是|对|没错|正确|无误|可以|没问题|确定)的?[吧哈]|是哦|我是|是我|可以了|就这样吧"
    r"|\b(?:actually|sorry)\b.*'?s (?:right|correct|fine)|'?s (?:right|correct|fine)\W+actually"
)
# The rest of a yes's words, such as "ok" and 好的, may only acknowledge what was said.
_SAYS_TO_ACT = r"confirm|go ahead|go for it|do it|please|pls|proceed|i'?m sure|确认|确定|同意"
_BARE_YES = re.compile(r"\b(?:yes|yeah|yep|yup|yea|y|absolutely|definitely|of course)\b|是")
_THANKS = re.compile(r"thank|thx|谢")
# "Yes, cancel it" is a plain yes, but only to a cancellation.
_VERBS = {
    "cancel": "cancel|取消",
    "change_address": "change|update|修改|改",
    "change_order": "change|swap|修改|更换|改|换",
    "return": "return|refund|退货|退款|退",
    "exchange": "exchange|swap|换货|换",
    "problem": "report|send|submit|提交",
    "withdraw": "withdraw|撤销|撤回",
    "add_tracking": "add|save|提交",
}
_NO = (
    r"no|nope|nah|n|no way|not (?:now|yet|really|anymore)|don'?t(?: do (?:it|that))?|do not(?: do (?:it"
    r"|that))?|keep (?:it|my order|the order)"
    r"|不|不是|不对|不行|不要|不用|否|别|先不要?|暂时不[用要]?|不同意|不确认|再想想|再考虑一?下"
)
_NEVER_MIND = (
    r"never ?mind|nvm|forget (?:about )?(?:it|that)|stop|quit|abort|leave it(?: as it is)?|start over"
    r"|cancel (?:that|this request)"
    r"|i(?:'ve| have)? changed my mind about (?:that|this)|i'?ll keep (?:it|them)|don'?t (?:bother"
    r"|worry)(?: about it)?|no thanks?(?: you)?"
    r"|算了|不用了|不[退换改弄办查]了|不取消了|没事了|先这样|当我没说|退出|再说"
)
_NEGATION = (
    r"(?:\b(?:don'?t|do not|not|never|no need to|won'?t|didn'?t|did not|stop)\b(?: (?:want|wish|need|like|ask"
    r"|mean|trying|going|you|to|for|an?|really)\b)* |(?:不|别|不要|不想|不用|没有?[要想说]?|不是要|无需)(?:给我"
    r"|帮我|再)?)"
)
_ACTS = {
    "cancel_order": "cancel|取消",
    "change_address": "change|update|修改|改",
    "change_order": "change|swap|修改|改|换",
    "return_refund": "return|refund|退",
    "exchange": "exchange|swap|换",
}
_ASKS_ABOUT = re.compile(
    r"\b(?:did|have|has) (?:you|i|they|someone|anyone) (?:already )?(?:cancel|change|refund)"
    r"|^if (?!possible|so\b|you can|i can).*\bi(?:'ll| will|'m going to) |(?:再不|如果|要是).*就(?:取消|退)|"
    r"\b(?:was|were|has|have|did|is|why)\b(?! it possible| there).{0,40}\b(?:been|get|got|it|order"
    r"|\S{0,20}\d\S{0,20}) (?:already )?(?:cancell?ed|changed|updated|returned|refunded|exchanged)"
    r"|^(?:what|which)(?:'s| is| was)? (?:the |my )?(?:\w+ )?address\b(?!.*\b(?:change|update))|地址是(?:什么|哪)"
    r"|(?:是不是|有没有|是否|怎么|为什么)(?:已经|被).{0,3}(?:取消|改|退|换)|(?:取消|改|退|换)(?:成功|好|掉)?了[吗么没]"
)


def _only(words: str, also: str = "") -> re.Pattern[str]:
    """A text made of `words`, with nothing else but politeness and `also`."""
    filler = "|".join(filter(None, (_POLITE, also)))
    return re.compile(rf"{_GAP}(?:(?:{filler}){_GAP}){{0,4}}(?:{words}){_GAP}(?:(?:{words}|{filler}){_GAP}){{0,6}}")


_PLAIN_YES = {
    action: _only(_YES, rf"and|(?:{verbs})(?: (?:it|them|that|(?:the|my|this) order))?|订单|帮我|它|掉")
    for action, verbs in _VERBS.items()
} | {"": _only(_YES)}
_PLAIN_NO = _only(f"{_NO}|{_NEVER_MIND}", "wait|ok|hold on|hang on|on second thoughts?|等等|等一下|嗯")
_GIVES_UP = _only(_NEVER_MIND, "no|wait|ok|不")
_CANCEL_ALONE = _only("cancel|取消")
_CONDITION = re.compile(
    r"\b(?:if|but|unless|provided|as long as|only when|maybe|not sure)\b|但是?|如果|只要|前提|不过|除非|不确定"
)
_QUESTION = re.compile(
    r"\?|[吗么呢]\W*$|^(?:\w+,? )?(?:where|when|what|how|why|is|has|can|do|does|will)\b|\b(?:tell me"
    r"|let me know|wondering)\b|什么|怎么|多久|多少|哪"
)
_FOR_FACTS = re.compile(
    r"^(?:\w+,? )?(?:will|when|why|where|(?:what|how)(?! about))\b|多久|多少钱|什么时候|会.{0,12}[吗么]\W*$"
)
_OTHER_ONE = re.compile(
    r"\b(?:other|another|different|wrong) (?:one|order)\b|\bnot (?:that|this) (?:one|order)|另[一外]"
    r"|别的(?:订单|那)|其他订单|不是这[个一单笔]"
)
_REFERS_BACK = re.compile(r"\b(?:it|this|that|them)\b|它|[这那][个单笔]|该订单|^.{1,5}呢")
_CORRECTS = re.compile(
    r"\b(?:meant?|actually|instead|rather|sorry|no|not|one)\b|不是|不对|说的是|错了|那[个单笔]|应该是"
)
_ALSO = re.compile(r"\b(?:also|too|as well|add|plus)\b|^(?:yes,? )?and\b|还有|也要?|顺便|另外|再加|加上")
_ONLY = re.compile(r"\b(?:only|just)\b|只|其中")
_BACK = re.compile(
    r"\b(?:back to|return to|(?:continue|carry on|talk|chat|speak) (?:to|with)|use|want) (?:the "
    r"|your )?(?:assistant|bot|robot|chatbot)\b"
    r"|(?:don'?t|no longer|do not) need (?:a|an|the) (?:person|human|agent)|(?:转|回到?|返回|切换?到?"
    r"|继续[用和找]?)(?:机器人|智能助手|智能客服|助手)|(?:不用|不需要|退出|取消)转?人工"
)
_NO_NUMBER = re.compile(
    r"(?:don'?t|do not|can'?t|cannot) (?:have|know|find|remember)|\blost\b|\bforgot|no (?:order )?number"
    r"|不知道|不记得|忘了|找不到|没有"
)
_RESEND = re.compile(
    r"resend|again|new code|another code|(?:n'?t|not|never) (?:get|got|receive|arrive|come)|no (?:code|email"
    r"|mail)|重新?发|再发|没有?收到|收不到"
)
_POSITION = re.compile(
    r"(?:(?:the|number|option|no\.) ?)?(?:(\d)(?:st|nd|rd|th)?|(first|second|third|fourth|fifth))(?: one"
    r"| order)?(?: please)?\W*|第([一二三四五\d])[个单笔项件]?吧?\W*"
)
_PLACES = {word: at % 5 + 1 for at, word in enumerate([*"first second third fourth fifth".split(), *"一二三四五"])}
_DENIED_NUMBER = re.compile(
    r"(?i)(?:\bnot|\binstead of|\brather than|(?<!是)不是) ?(?:order |订单)?#?[a-z0-9-]*\d[a-z0-9-]*"
)
_JOINT = re.compile(r"[;。!?\n]|\.\s|,|\b(?:and|also|then|plus)\b|顺便|另外|然后|还有|并且|同时|再(?=帮|把|查|取消)")


def is_yes(text: str, action: str = "") -> bool:
    """A plain, unconditional yes. A question mark, a condition or any other word spoils it."""
    return len(text) <= 80 and _PLAIN_YES[action].fullmatch(text) is not None and not _NOT_QUITE_YES.search(text)


def is_a_nod(yes: str, action: str = "") -> bool:
    """Whether a yes could also mean "I have read it"."""
    if re.search(_SAYS_TO_ACT, yes) or (action and re.search(_VERBS[action], yes)):
        return False
    return not _BARE_YES.search(yes) or _THANKS.search(yes) is not None


def is_no(text: str) -> bool:
    return len(text) <= 80 and _PLAIN_NO.fullmatch(text) is not None


def gives_up(text: str, intent: str) -> bool:
    """ "Never mind". A bare "cancel" is one too, except where an order is being cancelled."""
    if len(text) > 80:
        return False
    return bool(_GIVES_UP.fullmatch(text) or (intent != "cancel_order" and _CANCEL_ALONE.fullmatch(text)))


def is_bare_cancel(text: str) -> bool:
    return len(text) <= 80 and _CANCEL_ALONE.fullmatch(text) is not None


def negates(text: str, intent: str) -> bool:
    """Whether each time that the text names this change, it says not to make it."""
    if intent not in _ACTS:
        return False
    acts = list(re.finditer(_ACTS[intent], text))
    # 能不能取消 asks for it, and 怎么还不退 complains that it has not happened.
    negation = re.compile(rf"(?<![能可要还么分]){_NEGATION}$")
    return bool(acts) and all(negation.search(text[max(act.start() - 40, 0) : act.start()]) for act in acts)


def asks_about_a_change(text: str) -> bool:
    return _ASKS_ABOUT.search(text) is not None


def supposes(text: str) -> bool:
    return re.search(r"\bwhat (?:happens|would happen|if)\b|会怎么?样", text) is not None


def hedges(text: str) -> bool:
    return _CONDITION.search(text) is not None


def is_question(text: str) -> bool:
    return _QUESTION.search(text) is not None


def asks_for_facts(text: str) -> bool:
    """ "Will the mug be refunded?" corrects nothing, though "can I keep the mug?" does."""
    return _FOR_FACTS.search(text) is not None


def means_another(text: str) -> bool:
    return _OTHER_ONE.search(text) is not None


def refers_back(text: str) -> bool:
    return _REFERS_BACK.search(text) is not None


def corrects(text: str) -> bool:
    return _CORRECTS.search(text) is not None


def adds(text: str) -> bool:
    return _ALSO.search(text) is not None


def limits(text: str) -> bool:
    return _ONLY.search(text) is not None


def wants_the_assistant(text: str) -> bool:
    back = _BACK.search(text)
    return back is not None and not re.search(r"(?:n'?t|\bnot|不要|别|不想)(?: \w+){0,2} ?$", text[: back.start()])


def lacks_the_number(text: str) -> bool:
    return _NO_NUMBER.search(text) is not None


def wants_a_new_code(text: str) -> bool:
    return _RESEND.search(text) is not None


def position(text: str) -> int | None:
    """Which button is meant by "2", "the second one" or "第二个", counted from 1."""
    if match := _POSITION.fullmatch(text):
        word = match[1] or match[2] or match[3]
        return _PLACES.get(word) or int(word)
    return None


def clause_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in _JOINT.finditer(text) if match.end() < len(text))]


def acting_clause(text: str, intent: str) -> slice:
    """Where the text asks for this change: in "#1 came, but cancel #2", the order meant is the one beside the verb."""
    act = re.search(_ACTS[intent], text) if intent in _ACTS else None
    if act is None:
        return slice(None)
    cuts = [*clause_starts(text), *(match.start() for match in re.finditer(r"\b(?:but|so)\b|但是?|所以", text))]
    return slice(
        max(cut for cut in cuts if cut <= act.start()), min((c for c in cuts if c > act.start()), default=None)
    )


def urgent_phrases(text: str, phrases: Sequence[str]) -> set[str]:
    return set(_any_of(tuple(phrases)).findall(text))


@lru_cache(maxsize=8)
def _any_of(phrases: tuple[str, ...]) -> re.Pattern[str]:
    """Whole words and numbers only: 12315 inside an order number is no complaint."""
    parts = [re.escape(fold(phrase.strip())) for phrase in phrases if phrase.strip()]
    latin = "|".join(part for part in parts if part.isascii()) or "(?!)"
    return re.compile(
        "|".join([rf"(?<![a-z0-9#-])(?:{latin})s?(?![a-z0-9@-])", *(p for p in parts if not p.isascii())])
    )


def listed_together(text: str, numbers: Sequence[str], *, in_a_row: bool = True) -> list[str]:
    """The numbers, if they look alike and, for `in_a_row`, have nothing but "and" or commas between them."""
    ordered = sorted(numbers, key=lambda number: text.find(fold(number)))
    lengths = [len(number.lstrip("#")) for number in ordered]
    row = r"(?:[\s,、&+]|and|also|order|和|跟|与|还有|以及|订单)+".join(re.escape(fold(number)) for number in ordered)
    return ordered if max(lengths) - min(lengths) <= 1 and (not in_a_row or re.search(row, text)) else []


def without_denied(text: str) -> str:
    """ "#1043, not #1042" without its second number."""
    return _DENIED_NUMBER.sub(" ", text)
