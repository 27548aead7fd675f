"""The release that a new shop starts with. Its examples are model-written.

Its wording and examples are in `languages/<code>/starter/`, where any file but the default language's may be missing.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import yaml

import languages
from workflows.content import Content

_FOLDER = Path(__file__).parent


@cache
def section(name: str) -> dict[str, Any]:
    """As plain values, without the examples."""
    match name:
        case "replies":
            return _replies()
        case "faqs":
            return _faqs()
        case "policy":
            return _read("policy") | {"urgent_phrases": _urgent_phrases()}
    return _read(name)


def content() -> Content:
    faqs = {key: faq | {"questions": []} for key, faq in section("faqs").items()}
    examples: dict[str, list[str]] = {}
    for file in _example_files():
        intent, _, topic = file.stem.partition(".")
        lines = faqs[topic]["questions"] if topic else examples.setdefault(intent, [])
        lines.extend(filter(None, file.read_text(encoding="utf-8").splitlines()))
    sections = {name: section(name) for name in ("policy", "replies", "rules", "prompts")}
    return Content.model_validate(sections | {"faqs": faqs, "examples": examples})


def _read(name: str) -> dict[str, Any]:
    return dict(yaml.load((_FOLDER / f"{name}.yaml").read_bytes(), yaml.CSafeLoader))


def _replies() -> dict[str, dict[str, str]]:
    replies: dict[str, dict[str, str]] = {}
    for code in languages.CODES:
        for key, wording in languages.read(code, "starter/replies.yaml").items():
            replies.setdefault(key, {})[code] = wording
    return replies


def _faqs() -> dict[str, dict[str, dict[str, str]]]:
    faqs: dict[str, dict[str, dict[str, str]]] = {}
    for code in languages.CODES:
        for key, parts in languages.read(code, "starter/faqs.yaml").items():
            faq = faqs.setdefault(key, {})
            for part, wording in parts.items():
                faq.setdefault(part, {})[code] = wording
    return faqs


def _urgent_phrases() -> list[str]:
    phrases = []
    for code in languages.CODES:
        phrases += languages.read(code, "starter/policy.yaml").get("urgent_phrases", [])
    return phrases


def _example_files() -> Iterator[Path]:
    for code in languages.CODES:
        yield from sorted(languages.folder(code).glob("starter/examples/*.txt"))
