"""What code offers operators to edit. The assistant supplies the catalogue; this app only knows its shape."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

type FactKind = Literal["text", "choice", "number", "date", "yesno", "list"]


@dataclass(frozen=True)
class FactSpec:
    label: str
    kind: FactKind = "text"
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class ReplySpec:
    group: str
    title: str
    facts: tuple[str, ...] = ()
    required: tuple[str, ...] = ()  # facts that the wording may not leave out
    informational: bool = False  # neither a confirmation, a refusal nor an outcome


@dataclass(frozen=True)
class DecisionSpec:
    title: str
    facts: tuple[str, ...]
    outcomes: Mapping[str, str]  # name: what it means
    default: str
    unknown: str | None = None  # the outcome when a rule needs a missing fact; None passes over that rule
    replies: Mapping[str, str] = field(default_factory=dict)  # outcome: the reply that it leads to


@dataclass(frozen=True)
class Catalogue:
    groups: Mapping[str, str]
    replies: Mapping[str, ReplySpec]
    reply_facts: Mapping[str, str]  # name: label
    decisions: Mapping[str, DecisionSpec]
    rule_facts: Mapping[str, FactSpec]
    intents: tuple[str, ...]
