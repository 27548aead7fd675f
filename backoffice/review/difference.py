"""The difference between two releases, in words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, Literal

from django.utils.translation import gettext as _

from backoffice.language_labels import language_name
from backoffice.studio import labels
from common.text import HAN
from languages import CODES
from workflows import draft, starter
from workflows.content import Content, Rule
from workflows.draft import ABSENT, Place

_TOKEN = re.compile(rf"\{{\{{.*?\}}\}}|[{HAN}]|[^\W{HAN}]+\s*|\W", re.DOTALL)
_ALIKE_ENOUGH = 0.4  # below this, marking single words would read as confetti

type Mark = Literal["same", "removed", "added"]


@dataclass(frozen=True)
class Line:
    label: str
    pieces: list[tuple[Mark, str]]

    def __str__(self) -> str:
        shapes = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}
        return f"{self.label}: {''.join(shapes[mark].format(text) for mark, text in self.pieces)}"


@dataclass(frozen=True)
class Change:
    place: Place
    title: str
    lines: list[Line]
    value: Any  # the new one


def changes(old: Content, new: Content) -> list[Change]:
    found = []
    for place, was, now in draft.differences(old, new):
        lines = list(_lines(place, _in_effect(place, was), _in_effect(place, now), old, new))
        title = labels.place_title(place, old if now is ABSENT else new)
        found.append(Change(place, title, lines or [Line(_("Changed"), [("same", _("Only its order or form."))])], now))
    return sorted(found, key=lambda change: change.place[0] not in ("policy", "rules"))


def _in_effect(place: Place, value: Any) -> Any:
    """What a release lacks comes from the starter."""
    section, key = place
    if value is not ABSENT:
        return value
    return starter.section(section).get(key) if section in ("replies", "rules", "prompts") else None


def _lines(place: Place, was: Any, now: Any, old: Content, new: Content) -> Iterator[Line]:
    match place:
        case "rules", decision:
            before, after = ([Rule.model_validate(rule) for rule in rules or ()] for rules in (was, now))
            yield from _rules(decision, before, after, old, new)
        case "policy", "review_limits":
            for currency in sorted(was | now):
                yield from _value(currency, was.get(currency), now.get(currency))
        case "policy", "reworded":
            yield from _value("", *([labels.place_title(("replies", key), new) for key in keys] for keys in (was, now)))
        case _:
            yield from _value("", was, now)


def _value(label: str, was: Any, now: Any) -> Iterator[Line]:
    if was == now or (was in (None, "") and now in (None, "")):
        return
    if isinstance(was, dict) or isinstance(now, dict):
        was = was or {}
        now = now or {}
        for key in was | now:
            yield from _value(_joined(label, _field_name(key)), was.get(key), now.get(key))
    elif isinstance(was, list) or isinstance(now, list):
        before = dict.fromkeys(was or ())
        after = dict.fromkeys(now or ())
        yield from (Line(_joined(label, _("Added")), [("added", each)]) for each in after if each not in before)
        yield from (Line(_joined(label, _("Removed")), [("removed", each)]) for each in before if each not in after)
    else:
        old, new = (_("not set") if each in (None, "") else str(each) for each in (was, now))
        yield Line(label or _("Changed"), marked(old, new))


def _field_name(key: str) -> str:
    if key in CODES:
        return language_name(key)
    names = {"title": _("Title"), "answer": _("Answer"), "questions": _("Questions")}
    return names.get(key, key)


def _joined(label: str, part: str) -> str:
    return f"{label} · {part}" if label else part


def marked(old: str, new: str) -> list[tuple[Mark, str]]:
    before = _TOKEN.findall(old)
    after = _TOKEN.findall(new)
    matcher = SequenceMatcher(None, before, after)
    if matcher.ratio() < _ALIKE_ENOUGH:
        return [("removed", old), ("same", " → "), ("added", new)]
    pieces: list[tuple[Mark, str]] = []
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        gone = "".join(before[start:end])
        come = "".join(after[new_start:new_end])
        pieces += [("same", gone)] if kind == "equal" else [("removed", gone), ("added", come)]
    return [(mark, text) for mark, text in pieces if text]


def _rules(decision: str, before: Sequence[Rule], after: Sequence[Rule], old: Content, new: Content) -> Iterator[Line]:
    was, now = ({rule.id: rule for rule in rules} for rules in (before, after))
    kept = SequenceMatcher(None, [key for key in was if key in now], [key for key in now if key in was], autojunk=False)
    in_place = set[str]()
    order = [key for key in now if key in was]
    for block in kept.get_matching_blocks():
        in_place.update(order[block.b : block.b + block.size])
    for position, rule in enumerate(after, 1):
        sentence = labels.rule_sentence(decision, rule, new.policy)
        earlier = was.get(rule.id)
        if earlier is None:
            yield Line(_("New rule %s") % position, [("added", sentence)])
        elif (earlier.when, earlier.then) != (rule.when, rule.then):
            yield Line(_("Rule %s") % position, marked(labels.rule_sentence(decision, earlier, old.policy), sentence))
        if earlier and rule.id not in in_place:
            yield Line(_("Moved to place %s") % position, [("same", sentence)])
        yield from _value(_("Reason of rule %s") % position, earlier and dict(earlier.why), dict(rule.why))
    for rule in before:
        if rule.id not in now:
            yield Line(_("Rule removed"), [("removed", labels.rule_sentence(decision, rule, old.policy))])
