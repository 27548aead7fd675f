"""What each language's folder says of itself, as `DECLARATION` in its `__init__.py`."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Declaration:
    name: str  # in English; the admin shows its translation, where locale/ has one
    own_name: str  # as its speakers write it
    tag: str  # for HTML's `lang`
    locale: str  # Babel's, for money and dates
    # How a message is recognised: by a script that is the language's own, or else by its common words.
    script: str = ""  # the inside of a character class
    common_words: tuple[str, ...] = ()  # in lower case, and none that another language shares
    list_separator: str = ", "
