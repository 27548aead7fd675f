"""The release that a new shop starts with. Its examples are model-written."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from workflows.content import Content

_FOLDER = Path(__file__).parent


@cache
def section(name: str) -> dict[str, Any]:
    return dict(yaml.load((_FOLDER / f"{name}.yaml").read_bytes(), yaml.CSafeLoader))


def content() -> Content:
    faqs = {key: faq | {"questions": []} for key, faq in section("faqs").items()}
    examples: dict[str, list[str]] = {}
    for file in sorted(_FOLDER.glob("examples/*/*.txt")):
        intent, _, topic = file.stem.partition(".")
        lines = faqs[topic]["questions"] if topic else examples.setdefault(intent, [])
        lines.extend(filter(None, file.read_text(encoding="utf-8").splitlines()))
    sections = {name: section(name) for name in ("policy", "replies", "rules", "prompts")}
    return Content.model_validate(sections | {"faqs": faqs, "examples": examples})
