"""The form that a language's built-in patterns take, and the shape of a message that they are matched against."""

import re
from dataclasses import dataclass

from common.text import fold

_ASIDE = re.compile(r"\([^()]*\)")  # an item's options, as a rule
_NUMBER = re.compile(r"(?<!#)#+ ?[a-z0-9][a-z0-9_/-]*|(?<![a-z0-9_-])(?=(?:[a-z_-]*+\d){3})[a-z0-9_-]+")


def shape(text: str) -> str:
    """Folded, without apostrophes or asides, and with `#` for whatever looks like an order number."""
    plain = _ASIDE.sub(" ", fold(text).replace("'", ""))
    return " ".join(_NUMBER.sub("#", plain).split())


@dataclass(frozen=True)
class Grammar:
    """Regular expressions over a message's `shape`. Bound every repeated group: a backtracking engine runs them."""

    breaks: str  # between two clauses
    lead: str  # words before a request that add nothing to it
    tail: str  # and after it
    requests: dict[str, list[str]]  # by intent: a whole clause that asks for it
    cues: dict[str, str]  # by intent: words that make it a rival to a request for another
    refusals: dict[str, str]  # by intent: words that say that it is not wanted, or only ask about it
    doubts: str  # words that make any request less than plain
    courtesy: str  # a clause that only greets, thanks or takes leave
    assent: str  # a clause that only acknowledges, and so may be the answer to a question
    has_spaces: bool = True  # between words; if not, the text loses those that were typed
