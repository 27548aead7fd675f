"""Which language to answer in."""

import re

from common.text import EMAIL
from languages import DECLARATIONS, by_script
from workflows.content import Language

_WORDS_TO_OUTWEIGH_A_SCRIPT = 2
# With re.ASCII a word may touch a Chinese character, but an accented letter must not end one.
_LETTER = r"[\w\u00c0-\u024f]"
_COMMON_WORDS = {
    code: re.compile(rf"(?<!{_LETTER})(?:{'|'.join(map(re.escape, each.common_words))})(?!{_LETTER})", re.ASCII)
    for code, each in DECLARATIONS.items()
    if each.common_words
}


def language_of(text: str, so_far: Language) -> Language:
    """A number, a size, an email or "ok" belongs to no language, and a product's name does not change it."""
    lowered = EMAIL.sub("", text).lower()
    counts = {code: len(words.findall(lowered)) for code, words in _COMMON_WORDS.items()}
    likeliest = max(counts, key=lambda code: (counts[code], code == so_far))
    if of_the_script := by_script(text):
        return likeliest if counts[likeliest] >= _WORDS_TO_OUTWEIGH_A_SCRIPT else of_the_script
    return likeliest if counts[likeliest] else so_far
