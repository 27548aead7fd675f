"""A release, compiled: it writes replies and takes decisions. Nothing here touches the database."""

import logging
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from functools import lru_cache

from liquid.exceptions import LiquidError

from workflows import starter
from workflows.content import Content, Language, Rule, Text
from workflows.facts import Facts, Phrase, Receipt
from workflows.render import Plain, Template, write
from workflows.rules import Decision, RuleFacts, Ruling
from workflows.specs import Catalogue

logger = logging.getLogger(__name__)
LAST_RESORT = "error.reply"
POLICY_FACTS = ("shop_name", "return_days", "return_instructions", "change_cutoff_hours", "late_after_days")

_parsed = lru_cache(maxsize=4096)(Template.parse)


@dataclass(slots=True)
class Written:
    text: str
    receipts: list[Receipt] = field(default_factory=list)
    failed: bool = False
    template: Template | None = None  # with `values`, what the text was made from
    values: dict[str, Plain] = field(default_factory=dict)


class Snapshot:
    def __init__(
        self, content: Content, catalogue: Catalogue, zone: tzinfo, number: int = 0, at: datetime | None = None
    ) -> None:
        self.content = content
        self.catalogue = catalogue
        self.zone = zone
        self.number = number
        self.policy = content.policy
        values = {name: getattr(self.policy, name) for name in POLICY_FACTS}
        self._policy_facts = Facts(values, f"release:{number}", at or datetime.now(UTC))
        self._texts = {
            **{key: _completed(key, text) for key, text in content.replies.items()},
            **{f"faq:{key}": faq.answer for key, faq in content.faqs.items()},
            **{f"intent:{key}": intent.answer for key, intent in content.intents.items()},
        }
        self._decisions = {
            key: Decision(spec, self.rules(key), self.policy) for key, spec in catalogue.decisions.items()
        }

    def rules(self, decision: str) -> list[Rule]:
        return rules_of(self.content, decision)

    def decide(self, decision: str, facts: RuleFacts) -> Ruling:
        return self._decisions[decision].decide(facts)

    def text(self, key: str) -> Text:
        """A reply that this release lacks, or lacks in a language, comes from the starter."""
        return self._texts[key] if key in self._texts else _starter_text(key)

    def write(self, phrase: Phrase, language: Language) -> Written:
        try:
            return self.fill(self.text(phrase.key), phrase, language)
        except (LiquidError, LookupError, ArithmeticError, ValueError) as error:
            logger.error("Reply %s of release %s failed: %s", phrase.key, self.number, type(error).__name__)
        written = self.fill(_starter_text(phrase.key), phrase, language)
        written.failed = True
        return written

    def fill(self, text: Text, phrase: Phrase, language: Language) -> Written:
        template = _parsed(text.best_for(language))
        values: dict[str, Plain] = {}
        sourced = []
        for fact in template.facts:
            root, _, name = fact.partition(".")
            facts = self._policy_facts if root == "policy" else phrase.facts[root]
            value = facts.values[name]
            plain = self.write(value, language).text if isinstance(value, Phrase) else write(value, language, self.zone)
            values[fact] = plain
            if facts.source and facts.read_at and plain is not None and not isinstance(plain, bool):
                sourced.append(Receipt(name=fact, value=str(plain), source=facts.source, read_at=_iso(facts.read_at)))
        filled = template.fill(values)
        if not filled:
            raise ValueError("the reply is empty")
        shown = " ".join(filled.casefold().split())
        receipts = [one for one in sourced if " ".join(one["value"].casefold().split()) in shown]
        return Written(filled, receipts, template=template, values=values)


def rules_of(content: Content, decision: str) -> list[Rule]:
    """A decision that the content lacks comes from the starter."""
    if decision in content.rules:
        return content.rules[decision]
    return [Rule.model_validate(rule) for rule in starter.section("rules").get(decision, [])]


def _completed(key: str, reply: Text) -> Text:
    """Only for replies. An FAQ's answer is the shop's policy, so its own words serve better, in whatever language."""
    return Text(**starter.section("replies").get(key, {}) | reply.written())


def _starter_text(key: str) -> Text:
    replies = starter.section("replies")
    return Text(**replies.get(key) or replies[LAST_RESORT])


@lru_cache(maxsize=16)  # a reply's facts share one or two times
def _iso(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
