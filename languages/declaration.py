"""What each language's folder says of itself, as `DECLARATION` in its `__init__.py`."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Declaration:
    names: dict[str, str]  # what it is called, by language: at least in English and in itself
    tag: str  # for HTML's `lang`
    locale: str  # Babel's, for money and dates
    # How a message is recognised: by a script that is the language's own, or else by its common words.
    script: str = ""  # the inside of a character class
    common_words: tuple[str, ...] = ()  # in lower case, and none that another language shares
    list_separator: str = ", "
    # Whether a release must word every reply in it. Not for a new language: the releases that shops have lack it.
    is_required: bool = False
