"""A chat with the draft, on the shop's real orders, that changes none of them."""

from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel

from assistant.dialogue.effects import OpenTicket, SendMail
from assistant.pipeline import intake, release
from assistant.pipeline.messages import Message
from assistant.pipeline.release import Compiled
from backoffice.review import sentences
from backoffice.review.sandbox import Overlay, Played, Sandbox, SandboxState
from backoffice.review.scenarios import player
from backoffice.review.scenarios.script import Step
from backoffice.studio import labels
from orders.access import Shopper
from workflows.snapshot import Snapshot


class Exchange(BaseModel):
    step: Step
    replies: list[str]
    mails: list[tuple[str, str, str]]  # to, subject and body of those that would have gone out
    trace: dict[str, Any]  # in words, since the rules that it quotes may be edited while the chat goes on


class Chat(BaseModel):
    name: str = ""  # empty for a guest
    shopper: Shopper = Shopper()
    channel: str
    days_ahead: int = 0
    pretence: SandboxState = SandboxState()
    exchanges: list[Exchange] = []

    @property
    def now(self) -> datetime:
        return timezone.localtime() + timedelta(days=self.days_ahead)

    @property
    def shop(self) -> Overlay:
        return Overlay(release.context(self.channel)[0].shop, self.pretence)

    def say(self, text: str, draft: Compiled) -> None:
        state = self.pretence.state
        heard = intake.hear(Message(text), state)
        step = Step(at=self.now, text=heard.text)
        if heard.code_digest:
            step.code = "right" if state.challenge and state.challenge.digest == heard.code_digest else "wrong"
        self._play(step, draft)

    def press(self, choice_id: str, draft: Compiled) -> None:
        """A button that is no longer on offer, as after a double click, does nothing."""
        if choice := next((each for each in self.pretence.state.choices if each.id == choice_id), None):
            self._play(Step(at=self.now, text=choice.label, press=player.press_of(choice, self.pretence)), draft)

    def clear(self) -> None:
        self.pretence = SandboxState()
        self.exchanges = []

    def play_again(self, draft: Compiled) -> None:
        steps = [exchange.step for exchange in self.exchanges]
        self.clear()
        for step in steps:
            self._play(step.model_copy(update={"at": self.now}), draft)

    def _play(self, step: Step, draft: Compiled) -> None:
        sandbox = Sandbox(self.shop, draft.snapshot, self.shopper, self.channel)
        played = sandbox.play(player.heard_in(step, self.pretence), draft.reader, step.at)
        turn = played.turn
        step.expect = played.behaviour
        step.model_read = turn.reading.intent or "" if turn.reading and turn.reading.tier == "model" else ""
        mails = [(each.to, each.subject, each.body) for each in turn.effects if isinstance(each, SendMail)]
        replies = [reply["text"] for reply in turn.replies]
        self.exchanges.append(Exchange(step=step, replies=replies, mails=mails, trace=_trace(played, draft.snapshot)))


def _trace(played: Played, draft: Snapshot) -> dict[str, Any]:
    turn = played.turn
    content = draft.content
    tiers = {"pattern": _("by a pattern"), "classifier": _("by its examples"), "model": _("by the model")}
    unsure = _("unsure")  # gettext extracts nothing from an f-string
    reading = turn.reading
    did = sentences.behaviour_words(played.behaviour, content)
    return {
        "intent": labels.intent_title(turn.intent, content) if turn.intent else "",
        "how": f"{tiers.get(reading.tier, unsure)}, {reading.confidence:.0%}" if reading else "",
        "tokens": turn.model_use.tokens,
        "order": played.behaviour.order,
        "decisions": [_decision(taken, draft) for taken in played.trace["decisions"]],
        "requests": did[_("Request")],
        "ticket": any(isinstance(effect, OpenTicket) for effect in turn.effects),
        "replies": [
            (sentences.reply_title(key, content), labels.edit_url(labels.place_of_reply(key)))
            for key in dict.fromkeys(turn.templates)
        ],
        "broken": did[_("Broken replies")],
        "then": did[_("Then")][0],
    }


def _decision(taken: dict[str, Any], draft: Snapshot) -> dict[str, Any]:
    decision = taken["decision"]
    facts = taken["facts"]
    rule = next((rule for rule in draft.rules(decision) if rule.id == taken["rule"]), None)
    read = [condition.fact for condition in rule.when] if rule else []
    return {
        "title": labels.decision_title(decision),
        "url": labels.edit_url(("rules", decision)),
        "outcome": labels.outcome_title(decision, taken["outcome"]),
        "tone": "bad" if taken["outcome"].startswith("refuse") else "warn" if taken["outcome"] == "staff" else "good",
        "rule": sentences.rule_words(f"{decision}.{taken['rule']}", draft),
        "missing": [labels.fact_label(name) for name in read if facts.get(name) is None],
        "forced": taken.get("forced_to_staff") and taken["outcome"] == "allow",
        "facts": [(labels.fact_label(name), _fact(value)) for name, value in facts.items() if decision != "review"],
    }


def _fact(value: object) -> str:
    match value:
        case None:
            return _("not known")
        case bool():
            return _("yes") if value else _("no")
        case list():
            return ", ".join(value) or "—"
    return labels.choice_words(str(value)) or "—"
