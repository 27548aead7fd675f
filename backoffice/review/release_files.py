"""A release, or a set of scenarios, as one YAML file."""

import re
from typing import Any

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict

from assistant.catalogue import CATALOGUE
from backoffice.review import publishing
from backoffice.review.scenarios.script import Script
from backoffice.review.yaml_files import reader, writer
from backoffice.review.yaml_files.writer import OneLine
from workflows import draft
from workflows.content import Content

# The examples are long, so they come late. Not last: a file that was cut short must lack a section.
_SECTIONS = ("policy", "rules", "replies", "faqs", "intents", "patterns", "examples", "prompts")
_NUMBER = re.compile(r"[-+]?[0-9]{1,30}(\.[0-9]*)?([eE][-+]?[0-9]{1,3})?")
_YES_OR_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def write_release(content: Content) -> str:
    """The same content gives the same text, in whatever order it was edited."""
    parts = content.model_dump(exclude_defaults=True)
    policy = content.policy.model_dump()
    policy["review_limits"] = dict(sorted(policy["review_limits"].items()))
    for rules in parts.get("rules", {}).values():
        for rule in rules:
            rule["when"] = [OneLine(condition) for condition in rule["when"]]
    sections = {name: dict(sorted(parts.get(name, {}).items())) for name in (*_SECTIONS, *draft.SECTIONS)}
    return writer.write({"format": content.format, **sections, "policy": policy})


def read_release(raw: bytes) -> Content:
    """Valid content, or `BadFile`."""
    document = reader.read(raw)
    data = document.data
    if missing := [name for name in ("format", *_SECTIONS) if name not in data]:
        cause = _("This section is missing. A release is whole: start from an exported one.")
        raise document.refuse(([name], cause) for name in missing)
    if data["format"] == "1":
        data["format"] = 1
    for condition in _conditions(data["rules"]):
        condition["value"] = _as_its_fact_takes_it(condition)
    content = document.as_a(Content)
    if problems := publishing.problems(content):
        raise document.refuse((problem.path, problem.message) for problem in problems)
    return content


def _conditions(decisions: Any) -> list[dict[str, Any]]:
    """Whatever has the wrong shape is passed over here, and refused by the schema."""

    def mappings(listed: Any) -> list[dict[str, Any]]:
        return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []

    lists = decisions.values() if isinstance(decisions, dict) else ()
    return [condition for rules in lists for rule in mappings(rules) for condition in mappings(rule.get("when"))]


def _as_its_fact_takes_it(condition: dict[str, Any]) -> Any:
    value = condition.get("value")
    fact = CATALOGUE.rule_facts.get(str(condition.get("fact")))
    if fact is None or not isinstance(value, str):
        return value
    if fact.kind == "number" and (number := _NUMBER.fullmatch(value)):
        return float(value) if any(number.groups()) else int(value)
    return _YES_OR_NO.get(value.lower(), value) if fact.kind == "yesno" else value


class _ScenarioFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    scenarios: dict[str, Script]


def write_scenarios(scripts: dict[str, Script]) -> str:
    named = {name: script.model_dump(mode="json", exclude_defaults=True) for name, script in sorted(scripts.items())}
    return writer.write({"scenarios": named})


def read_scenarios(raw: bytes) -> dict[str, Script]:
    return reader.read(raw).as_a(_ScenarioFile).scenarios
