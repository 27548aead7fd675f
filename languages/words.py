"""The words of every language at once, since shoppers mix languages in one message.

A language keeps its words in modules named by topic, under names in capitals. What it lacks, it does not add to.
"""

import re
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from languages import CODES, SCRIPTS

_WITHOUT_OWN_SCRIPT = [code for code in CODES if code not in SCRIPTS]


class Topic:
    """`Topic("consent").pattern("YES")` matches the `YES` of `languages/*/consent.py`."""

    def __init__(self, topic: str) -> None:
        paths = {code: f"languages.{code}.{topic}" for code in CODES}
        self._topic = topic
        self._modules = {code: import_module(path) for code, path in paths.items() if find_spec(path)}

    def files(self) -> list[Path]:
        return [Path(str(module.__file__)) for module in self._modules.values()]

    def by_language(self, name: str) -> dict[str, Any]:
        found = {code: getattr(module, name) for code, module in self._modules.items() if hasattr(module, name)}
        if not found:
            raise LookupError(f"No language has {name} in {self._topic}.py.")
        return found

    def either(self, name: str) -> str:
        """The languages' regular expressions as one group, to build a longer one from."""
        return _group(list(self.by_language(name).values()))

    def pattern(self, name: str, flags: int = 0) -> re.Pattern[str]:
        return re.compile(self.either(name), flags)

    def either_by_key(self, name: str) -> dict[str, str]:
        """`either`, for each key of the languages' tables of regular expressions."""
        sources: dict[str, list[str]] = {}
        for table in self.by_language(name).values():
            for key, source in table.items():
                sources.setdefault(key, []).append(source)
        return {key: _group(alternatives) for key, alternatives in sources.items()}

    def patterns(self, name: str) -> dict[str, re.Pattern[str]]:
        return {key: re.compile(source) for key, source in self.either_by_key(name).items()}

    def words(self, name: str) -> tuple[str, ...]:
        """The languages' lists of plain words, end to end."""
        return tuple(word for words in self.by_language(name).values() for word in words)

    def table(self, name: str) -> dict[str, Any]:
        """The languages' tables from a word to its meaning, as one."""
        return {word: meaning for table in self.by_language(name).values() for word, meaning in table.items()}

    def not_after(self, name: str) -> str:
        """A regular expression for a place that none of these plain words comes just before."""
        return "".join(f"(?<!{re.escape(word)})" for word in self.words(name))


def codes_by_script(text: str) -> list[str]:
    """The languages whose own script the text has, or else all those that have none."""
    return [code for code, script in SCRIPTS.items() if script.search(text)] or _WITHOUT_OWN_SCRIPT


def captured(match: re.Match[str]) -> str:
    """The one group that took part, where each alternative of a pattern has its own."""
    return next(filter(None, match.groups()))


def _group(alternatives: list[str]) -> str:
    return f"(?:{'|'.join(alternatives)})"
