"""The load: what each shopper does, and their own record of what they sent and were told."""

import random
import time
from dataclasses import dataclass, field

from tests.faults.stack import Failed
from tests.support import shop
from workflows import starter

_REPLIES = starter.section("replies")
HOLDING, UNAVAILABLE, WENT_WRONG = (
    set(_REPLIES[key].values()) for key in ("talk.working", "error.unavailable", "error.reply")
)
FIRST_NUMBER = 700_000
CHANGES = ("cancel", "change_address", "return")
AIMS = {"status": 28, "vague": 12, "not_theirs": 10, "cancel": 22, "change_address": 16, "return": 12}  # in percent
NEW_ADDRESS = {"en": "{id} Orchard Lane, Salem, OR 97301", "zh": "浙江省杭州市西湖区文三路{id}号"}
WORDS = {
    "status": {"en": "where is {number}?", "zh": "订单{number}到哪了"},
    "cancel": {"en": "cancel {number}", "zh": "取消订单{number}"},
    "change_address": {"en": "change the address of {number}", "zh": "订单{number}修改收货地址"},
    "return": {"en": "I want to return {number}", "zh": "订单{number}我要退货"},
    "vague": {"en": "and the {nonsense} one", "zh": "and the {nonsense} one"},
    "contact": {"en": "{email}", "zh": "{email}"},
    "address": NEW_ADDRESS,
    "reason": {"en": "I changed my mind", "zh": "不想要了"},
    "yes": {"en": "yes", "zh": "确认"},
    "no": {"en": "no", "zh": "不用了"},
}


@dataclass
class Visit:
    """One shopper, with one order and one conversation. Their `id` is in all of their personal data."""

    id: int
    aim: str
    source: str
    decision: str = "yes"  # or "no", or "leaves"
    language: str = "en"
    is_guest: bool = False

    conversation_id: str | None = None
    acknowledged: list[str] = field(default_factory=list)  # message ids
    replies: list[dict] = field(default_factory=list)  # every one that was seen, with repeats
    ending: str = ""  # "confirmed" if a yes was accepted
    trouble: str = ""
    longest_wait: float = 0.0

    @property
    def number(self):
        return f"#{self.id}"

    @property
    def customer_id(self):
        return "" if self.is_guest else f"buyer{self.id}"

    @property
    def asks_about(self):
        return f"#{self.id - 1}" if self.aim == "not_theirs" else self.number

    @property
    def new_address(self):
        return NEW_ADDRESS[self.language].format(id=self.id)

    def order(self):
        status = {"return": "delivered", "cancel": "paid", "change_address": "paid"}.get(self.aim, "shipped")
        customer = {"id": f"buyer{self.id}", "name": f"Buyer {self.id}", "email": f"buyer{self.id}@example.com"}
        ship_to = {"name": customer["name"], "address": f"{self.id} Harbour Road, Portland, OR 97201"}
        return shop.order(self.number, status, customer=customer, ship_to=ship_to)


def plan(count, seed):
    chance = random.Random(seed)
    return [
        Visit(
            FIRST_NUMBER + index,
            aim=chance.choices(list(AIMS), list(AIMS.values()))[0],
            source=chance.choice(["own", "own", "copy", "remote", "remote"]),
            decision=chance.choices(["yes", "no", "leaves"], [70, 15, 15])[0],
            language=chance.choice(["en", "zh"]),
            is_guest=chance.random() < 0.25,
        )
        for index in range(count)
    ]


def orders_of(visits):
    return {source: [each.order() for each in visits if each.source == source] for source in ("own", "copy", "remote")}


class Shopper:
    def __init__(self, stack, visit, until):
        self._stack, self._visit, self._until, self._chance = stack, visit, until, random.Random(visit.id)
        self._answer, self._heard = None, []

    def run(self):
        try:
            self._visit.ending = self._converse()
        except Failed as failure:
            self._visit.ending, self._visit.trouble = "failed", str(failure)

    def _converse(self):
        visit = self._visit
        self.say(self._chance.choice(["status", "cancel"]) if visit.aim == "not_theirs" else visit.aim)
        if visit.aim == "vague":
            return "read"
        if visit.aim == "not_theirs":
            self.say("contact")
            self.say("yes")
            return "kept out"
        for question in ("contact", "address", "reason"):
            if self._answer["asking_for"] == question:
                self.say(question)
        if self._was_turned_away():
            return "shop unavailable"
        if visit.aim == "status":
            self._expect(shop.tracking(visit.number) in "".join(self._heard), "the tracking number")
            return "read"
        self._expect(self._answer["state"] == "confirming", "a proposal")
        return self._decide()

    def _decide(self):
        if self._visit.decision == "leaves":
            return "abandoned"
        self.say(self._visit.decision)
        self._expect(self._answer["state"] != "confirming", "the proposal to be settled")
        if self._visit.decision == "no":
            return "declined"
        return "shop unavailable" if self._was_turned_away() else "confirmed"

    def _was_turned_away(self):
        return bool(UNAVAILABLE.intersection(self._heard))

    def _expect(self, holds, what):
        if not holds:
            raise Failed(f"expected {what}, and was told {self._heard}")

    def say(self, what):
        visit, chance, started = self._visit, self._chance, time.monotonic()
        values = {"id": visit.id, "number": visit.asks_about, "email": f"buyer{visit.id}@example.com"}
        text = WORDS[what][visit.language].format(nonsense="".join(chance.choices("bdfgklmprstvz", k=7)), **values)
        # Signed-in shoppers all use the same ids, which must not fetch each other's answers.
        message_id = f"{visit.id if visit.is_guest else 'message'}-{len(visit.acknowledged)}"
        body = {"text": text, "message_id": message_id, "conversation_id": visit.conversation_id}
        body["visitor_id"] = str(visit.id)
        body |= {"customer_id": visit.customer_id or None, "language": visit.language, "wait": chance.random() < 0.8}
        self._heard = []
        self._call("messages", body)
        visit.acknowledged.append(message_id)
        if chance.random() < 0.1:  # as if the answer had been lost on its way
            self._call("messages", body)
        while self._answer["state"] == "working":
            time.sleep(min(0.3 + (time.monotonic() - started) / 4, 2))
            self._call(f"conversations/{visit.conversation_id}?after={max(reply['id'] for reply in visit.replies)}")
        visit.longest_wait = max(visit.longest_wait, time.monotonic() - started)
        self._expect(not WENT_WRONG.intersection(self._heard), "no internal error")

    def _call(self, path, body=None):
        visit = self._visit
        self._answer = self._stack.insist(self._chance.randrange(2), path, body, until=self._until)
        visit.conversation_id = visit.conversation_id or self._answer["conversation_id"]
        visit.replies += self._answer["replies"]
        self._heard += [reply["text"] for reply in self._answer["replies"]]
        self._expect(self._answer["conversation_id"] == visit.conversation_id, "the same conversation")
