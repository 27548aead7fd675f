"""The words that steer a conversation, whatever the flow. Every function takes folded text."""

import re
from collections.abc import Sequence
from functools import lru_cache

from common.text import fold
from languages.words import Topic, captured

_changes = Topic("changes")
_clauses = Topic("clauses")
_consent = Topic("consent")
_conversation = Topic("conversation")
_numbers = Topic("order_numbers")
_questions = Topic("questions")
_references = Topic("references")

_GAP = r"[\s,.!。~、]*"


def _only(words: str, *also: str) -> re.Pattern[str]:
    """A text made of `words`, with nothing else but politeness and `also`."""
    filler = "|".join([_consent.either("POLITE"), *also])
    return re.compile(rf"{_GAP}(?:(?:{filler}){_GAP}){{0,4}}(?:{words}){_GAP}(?:(?:{words}|{filler}){_GAP}){{0,6}}")


_YES = _consent.either("YES") + "|👍"
_VERBS = _consent.patterns("VERBS")
_PLAIN_YES = {
    action: _only(_YES, _consent.either("BESIDE_A_YES"), f"{verbs.pattern}{_consent.either('AFTER_A_VERB')}?")
    for action, verbs in _VERBS.items()
}
_PLAIN_YES[""] = _only(_YES)
_NOT_QUITE_YES = re.compile(r"\.\.|" + _consent.either("NOT_QUITE_YES"))  # "ok..." trails off
_SAYS_TO_ACT = _consent.pattern("SAYS_TO_ACT")
_BARE_YES = _consent.pattern("BARE_YES")
_THANKS = _consent.pattern("THANKS")
_NEVER_MIND = _consent.either("NEVER_MIND")
_PLAIN_NO = _only(f"{_consent.either('NO')}|{_NEVER_MIND}", _consent.either("BESIDE_A_NO"))
_GIVES_UP = _only(_NEVER_MIND, _consent.either("BESIDE_NEVER_MIND"))
_CANCEL_ALONE = _only(_VERBS["cancel"].pattern)
_CONDITION = _consent.pattern("CONDITION")

_ACTS = _changes.patterns("ACTS")
_ASKS_ABOUT = _changes.pattern("ASKS_ABOUT")
_NOT = Topic("negation").either("NOT")
_NEGATED = {intent: re.compile(f"{_NOT}(?={act.pattern})") for intent, act in _ACTS.items()}

_QUESTION = re.compile(r"\?|" + _questions.either("QUESTION"))
_FOR_FACTS = _questions.pattern("FOR_FACTS")
_WHAT_IF = _questions.pattern("WHAT_IF")

_OTHER_ONE = _references.pattern("OTHER_ONE")
_REFERS_BACK = _references.pattern("LAST_ORDER")
_CORRECTS = _references.pattern("CORRECTS")
_ALSO = _references.pattern("ALSO")
_ONLY = _references.pattern("ONLY")
_POSITION = _references.pattern("POSITION")
_PLACES: dict[str, int] = _references.table("PLACES")

_BACK = _conversation.pattern("BACK_TO_THE_ASSISTANT")
_NOT_BACK = re.compile(_conversation.either("NOT_BACK") + r"(?: \w+){0,2} ?$")
_RESEND = _conversation.pattern("NEW_CODE")

_NO_NUMBER = _numbers.pattern("UNKNOWN")
_ORDER_NOUN = "|".join(_numbers.words("NOUN_BEFORE_NUMBER"))
_DENIED_NUMBER = re.compile(rf"(?i){_numbers.either('DENIAL')} ?(?:{_ORDER_NOUN})?#?[a-z0-9-]*\d[a-z0-9-]*")
_BETWEEN_NUMBERS = rf"(?:[\s,、&+]|{_numbers.either('BETWEEN')})+"

_JOINT = re.compile(r"[;。!?\n]|\.\s|,|" + _clauses.either("JOINT"))
_CONTRAST = _clauses.pattern("CONTRAST")


def is_yes(text: str, action: str = "") -> bool:
    """A plain, unconditional yes. A question mark, a condition or any other word spoils it."""
    plain_yes = _PLAIN_YES.get(action, _PLAIN_YES[""])
    return len(text) <= 80 and plain_yes.fullmatch(text) is not None and not _NOT_QUITE_YES.search(text)


def is_a_nod(yes: str, action: str = "") -> bool:
    """Whether a yes could also mean "I have read it"."""
    if _SAYS_TO_ACT.search(yes) or (action in _VERBS and _VERBS[action].search(yes)):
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
    acts = {act.start() for act in _ACTS[intent].finditer(text)}
    return bool(acts) and acts <= {negation.end() for negation in _NEGATED[intent].finditer(text)}


def asks_about_a_change(text: str) -> bool:
    return _ASKS_ABOUT.search(text) is not None


def supposes(text: str) -> bool:
    return _WHAT_IF.search(text) is not None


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
    return back is not None and not _NOT_BACK.search(text[: back.start()])


def lacks_the_number(text: str) -> bool:
    return _NO_NUMBER.search(text) is not None


def wants_a_new_code(text: str) -> bool:
    return _RESEND.search(text) is not None


def position(text: str) -> int | None:
    """Which button is meant by "2", "the second one" or "第二个", counted from 1."""
    if match := _POSITION.fullmatch(text):
        word = captured(match)
        return _PLACES.get(word) or int(word)
    return None


def clause_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in _JOINT.finditer(text) if match.end() < len(text))]


def acting_clause(text: str, intent: str) -> slice:
    """Where the text asks for this change: in "#1 came, but cancel #2", the order meant is the one beside the verb."""
    act = _ACTS[intent].search(text) if intent in _ACTS else None
    if act is None:
        return slice(None)
    cuts = [*clause_starts(text), *(match.start() for match in _CONTRAST.finditer(text))]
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
    row = _BETWEEN_NUMBERS.join(re.escape(fold(number)) for number in ordered)
    return ordered if max(lengths) - min(lengths) <= 1 and (not in_a_row or re.search(row, text)) else []


def without_denied(text: str) -> str:
    """ "#1043, not #1042" without its second number."""
    return _DENIED_NUMBER.sub(" ", text)
