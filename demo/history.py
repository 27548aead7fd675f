"""A history for the demo, in a channel of its own that marks it as a sample.

Invented shoppers, each with an order of their own, talk to the real pipeline, and the rows are then moved into the
past. Ratings, reviews and model calls are made up.
"""

import random
from datetime import datetime, timedelta
from itertools import count, cycle
from pathlib import Path
from typing import Any

import yaml
from django.db.models import Max
from django.utils import timezone

from assistant.channels.rest.kind import KIND
from assistant.channels.widget.models import Rating
from assistant.conversations.models import Conversation, StoredTurn, new_conversation_id
from assistant.pipeline import intake
from assistant.pipeline.messages import Caller, Message
from assistant.tickets.models import Ticket
from backoffice.inbox import approvals, chats
from backoffice.inbox.agents import Agent
from backoffice.inbox.models import Note, Review
from backoffice.insights import rollup
from backoffice.insights.models import SAMPLE_CHANNEL, Setup
from common.jobs.models import Job
from orders import models
from orders.access import Shopper
from orders.sources.source import OrderSource
from orders.sources.storing import store_orders
from orders.types import OWN, OrderData, Product

DAYS = 21  # with the days since delivery, still inside the return window
_A_DAY = (8, 14)  # conversations
_AGENT = Agent("sample", "Sample agent", "", "sample agent")

type Script = dict[str, Any]


def make(products: dict[str, Product]) -> None:
    """Inside the transaction that loads the sample shop."""
    scripts: list[Script] = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    last_job = Job.objects.aggregate(last=Max("id"))["last"] or 0
    shoppers = yaml.safe_load(Path(__file__).with_name("shoppers.yaml").read_bytes())
    weights = [each["often"] for each in shoppers.values()]
    history = _History(products, shoppers)
    now = timezone.now()
    chance = history.chance
    for day in range(DAYS, 0, -1):
        for hours in sorted(chance.uniform(0, 23) for _ in range(chance.randint(*_A_DAY))):
            script = chance.choices(scripts, [script["often"] for script in scripts])[0]
            language = chance.choices(list(shoppers), weights)[0]
            history.add(script, now - timedelta(days=day, hours=-hours), language)
    in_turn = cycle(sorted(shoppers))
    for position, script in enumerate(script for script in scripts if script.get("waits")):
        history.add(script, now - timedelta(minutes=45 - 11 * position), next(in_turn), waits=True)
    Job.objects.filter(id__gt=last_job).delete()  # nobody is mailed or reminded about the past
    Setup.objects.update_or_create(id=1, defaults={"token_price": "0.40"})
    rollup.roll_up()


class _History:
    def __init__(self, products: dict[str, Product], shoppers: dict[str, dict[str, Any]]) -> None:
        self.chance = random.Random(7)
        self._serials = count(1)
        self._products = products
        self._shoppers = shoppers

    def add(self, script: Script, at: datetime, language: str, *, waits: bool = False) -> None:
        serial = next(self._serials)
        shopper = Shopper(f"sample-{serial}", f"sample{serial}@example.com")
        number = self._order(script["order"], serial, shopper, language, at) if "order" in script else ""
        visits = [at, at + timedelta(hours=5)] if script.get("comes_back") else [at]
        for visit in (visit for visit in visits if visit < timezone.now()):
            conversation = self._talk(shopper, script[language], number, visit)
            if not waits:
                self._finish(conversation, script.get("staff", {}).get(language), visit)
                self._make_up_opinions(conversation, visit)
            self._move(conversation, visit)

    def _order(self, status: str, serial: int, shopper: Shopper, language: str, at: datetime) -> str:
        details = self._shoppers[language]
        product = self._products[self.chance.choice(details["buys"])]
        day = timedelta(days=1)
        age = {"shipped": 3, "delivered": 6}.get(status, 0.2) * day
        name = details["name"].format(serial)
        parcel = {"carrier": details["carrier"], "tracking_number": f"SAMPLE{serial:06d}", "shipped_at": at - age + day}
        order = {
            "number": f"#{7000 + serial}",
            "status": status,
            "placed_at": at - age,
            "delivered_at": at - 2 * day if status == "delivered" else None,
            "currency": product.currency,
            "total": product.price,
            "customer": {"id": shopper.customer_id, "name": name, "email": shopper.email},
            "ship_to": {"name": name, "address": details["address"].format(serial)},
            "items": [product.model_dump()],
            "shipments": [parcel] if age > day else [],
            "tags": ["sample"],
        }
        store_orders([OrderData.model_validate(order)], OrderSource(owner=OWN))
        return str(order["number"])

    def _talk(self, shopper: Shopper, lines: list[Any], number: str, at: datetime) -> Conversation:
        caller = Caller(KIND, SAMPLE_CHANNEL, shopper)
        conversation = caller.new_conversation()
        conversation.id = new_conversation_id(at)
        conversation.version = 1
        conversation.save(force_insert=True)
        for line in lines:
            text = self.chance.choice(line) if isinstance(line, list) else line
            intake.handle(caller, Message(text.format(order=number), conversation_id=conversation.id))
        return conversation

    def _finish(self, conversation: Conversation, answer: str | None, at: datetime) -> None:
        """What staff did. The returns of the last days are still on their way back."""
        if answer and conversation.tickets.exists():
            chats.reply(conversation.id, _AGENT, answer)
            chats.resolve(conversation.id, _AGENT)
        for request in models.Request.objects.filter(conversation_id=conversation.id):
            approvals.decide(request.id, "approve", _AGENT, approvals.Details())
            if timezone.now() - at > timedelta(days=3):
                approvals.decide(request.id, "done", _AGENT, approvals.Details())

    def _make_up_opinions(self, conversation: Conversation, at: datetime) -> None:
        chance = self.chance
        turns = list(conversation.turns.filter(kind="shopper"))
        went_well = bool(turns[-1].trace["finished"]) and "offered_staff" not in turns[-1].trace
        if chance.random() < 0.3:
            score = chance.choice([5, 5, 5, 4, 4, 3] if went_well else [4, 3, 2, 1])
            Rating.objects.create(conversation=conversation, score=score, created_at=at)
        if chance.random() < 0.2:
            verdict = "right" if chance.random() < (0.95 if went_well else 0.7) else "wrong"
            Review.objects.create(turn=turns[0], verdict=verdict, author=_AGENT.name, created_at=at)
        for turn in turns:
            if chance.random() < {"classifier": 0.6, "none": 0.1}.get(turn.tier, 0):
                self._pretend_a_model_call(turn)

    def _pretend_a_model_call(self, turn: StoredTurn) -> None:
        turn.tokens = self.chance.randint(190, 260)
        call = {"for": "intent", "prompt": "A sample.", "tokens": turn.tokens, "ms": self.chance.randint(350, 1100)}
        if turn.tier == "none":
            call |= {"answer": "I am not sure.", "fault": "The answer was not usable."}
        else:
            turn.tier = "model"
            call["answer"] = f'{{"intent": "{turn.intent}"}}'
        turn.trace["model"] = [call]
        turn.trace["ms"]["understand"] += call["ms"]
        turn.save()

    def _move(self, conversation: Conversation, at: datetime) -> None:
        """Into the past, with the pauses that people take."""
        started_at = asked_at = at
        replied_at = None
        for turn_id, kind in conversation.turns.order_by("id").values_list("id", "kind"):
            if kind == "staff":
                replied_at = at = at + timedelta(seconds=min(self.chance.lognormvariate(5.3, 1.3), 3000))
            asked_at = at if kind == "shopper" else asked_at
            StoredTurn.objects.filter(id=turn_id).update(created_at=at)
            at += timedelta(seconds=self.chance.randint(8, 40))
        Conversation.objects.filter(id=conversation.id).update(created_at=started_at, updated_at=at)
        Note.objects.filter(conversation=conversation).update(created_at=replied_at or at)
        Ticket.objects.filter(conversation=conversation).update(
            created_at=asked_at, first_reply_at=replied_at, resolved_at=replied_at and at, staff_mailed=True
        )
        for row in models.Request.objects.filter(conversation_id=conversation.id):
            row.hold(row.data.model_copy(update={"created_at": asked_at}))
            row.updated_at = at
            row.save()
            row.log.update(at=asked_at)
