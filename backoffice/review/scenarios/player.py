"""Running a scenario. It reads only its own frozen shop and clock, so it gives the same result on any day."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from assistant.dialogue.state import Choice
from assistant.dialogue.turn import Heard
from assistant.pipeline.release import Compiled
from assistant.pipeline.shop import StoredShop
from assistant.understanding.entities.names import NameIndex
from assistant.understanding.reader import MODEL_CONFIDENCE, VERY_SURE, Reader
from assistant.understanding.reading import FaqMatch, ModelUse, Reading
from backoffice.review.models import Scenario
from backoffice.review.sandbox import Overlay, Played, Sandbox, SandboxState
from backoffice.review.scenarios.script import Behaviour, Press, Script, Step, parcel_name
from orders.access import Access, Shopper, access
from orders.carriers.types import ParcelEvent, Tracking
from orders.lookup_keys import number_key
from orders.types import Order, Product, Shipment
from workflows.snapshot import Written


class FrozenShop(StoredShop):
    def __init__(self, script: Script) -> None:
        super().__init__()
        self._script = script

    def orders_numbered(self, typed: Sequence[str], *, fresh: bool = False) -> list[Order]:
        keys = set(map(number_key, typed))
        return [order for order in self._script.orders if number_key(order.number) in keys]

    def recent_orders(self, shopper: Shopper, *, ask: bool = True) -> list[Order]:
        return [order for order in self._script.orders if access(shopper, order) > Access.NONE]

    def tracking(self, order: Order, shipment: Shipment, *, ask: bool = True) -> Tracking:
        given = self._script.parcels.get(parcel_name(order, shipment))
        event = ParcelEvent(state="in_transit", text="In transit", source="scenario", read_at=self._script.steps[0].at)
        return Tracking("https://example.com/track" if given else None, event if given == "event" else None)

    def history(self, order: Order) -> tuple[int, int] | None:
        return self._script.histories.get(order.number)

    def products(self, skus: Iterable[str]) -> dict[str, Product]:
        wanted = set(skus)
        return {product.sku: product for product in self._script.products if product.sku in wanted}

    def variants(self, family: str) -> list[Product]:
        return [product for product in self._script.products if (product.product or product.sku) == family]

    def names(self) -> tuple[NameIndex, dict[str, list[str]]]:
        families = defaultdict(list)
        for product in self._script.products:
            families[product.name].append(product.product or product.sku)
        return NameIndex(families), families

    def staff_present(self) -> bool:
        return self._script.staff_present

    def can_mail(self) -> bool:
        return self._script.can_mail


@dataclass(frozen=True)
class _WithoutModel:
    """Implements `Understanding`. Where a model would be asked, its recorded answer stands in."""

    reader: Reader
    model_read: str

    def certain(self, text: str) -> str | None:
        return self.reader.certain(text)

    def faq(self, text: str) -> FaqMatch:
        return self.reader.faq(text)

    def read(self, text: str, use: ModelUse | None, state: str = "") -> Reading:
        local = self.reader.read(text, None)
        if self.model_read and use is not None and local.confidence < VERY_SURE:
            return Reading(self.model_read, MODEL_CONFIDENCE, "model")
        return local

    def extract(self, wanted: Literal["reason", "product"], text: str, use: ModelUse) -> str | None:
        return None

    def reword(self, written: Written, use: ModelUse) -> str:
        return written.text


def press_of(choice: Choice, pretence: SandboxState) -> Press:
    """A request's id is new in every run, so a button names one by its place."""
    made = pretence.requests
    value = f"request {made.index(choice.value) + 1}" if choice.value in made else choice.value
    return Press(kind=choice.kind, value=value, order=choice.order)


def heard_in(step: Step, pretence: SandboxState) -> Heard:
    """Buttons' ids and one-time codes are new in every run, so they are taken from this one."""
    state = pretence.state
    if step.press:
        offered = (choice.id for choice in state.choices if press_of(choice, pretence) == step.press)
        return Heard("", step.at, next(offered, "not on offer"), language=step.language)
    digest = state.challenge.digest if step.code == "right" and state.challenge else step.code
    return Heard(step.text, step.at, code_digest=digest, language=step.language)


def play(sandbox: Sandbox, reader: Reader, step: Step, script: Script) -> Played:
    heard = heard_in(step, sandbox.shop.sandbox_state)
    return sandbox.play(heard, _WithoutModel(reader, step.model_read), step.at.astimezone(script.zone))


def run(script: Script, release: Compiled) -> Iterator[tuple[Step, Played]]:
    sandbox = Sandbox(Overlay(FrozenShop(script), SandboxState()), release.snapshot, script.shopper, script.channel)
    return ((step, play(sandbox, release.reader, step, script)) for step in script.steps)


def expecting_what_it_does(script: Script, release: Compiled) -> Script:
    steps = [step.model_copy(update={"expect": played.behaviour}) for step, played in run(script, release)]
    return script.model_copy(update={"steps": steps})


def brought_up_to_date(script: Script, release: Compiled) -> Script:
    """Where the assistant no longer asks what it did, the later messages answer nothing, and are dropped."""
    updated = expecting_what_it_does(script, release)
    pairs = enumerate(zip(script.steps, updated.steps, strict=True), 1)
    last = next((position for position, (old, new) in pairs if old.expect.state != new.expect.state), None)
    return updated.model_copy(update={"steps": updated.steps[:last]})


@dataclass(frozen=True)
class Failure:
    """The first message that was handled otherwise."""

    position: int  # from 1
    text: str
    expected: Behaviour
    found: Behaviour
    said: str


def failure(script: Script, release: Compiled) -> Failure | None:
    for position, (step, played) in enumerate(run(script, release), 1):
        if played.behaviour != step.expect:
            said = "\n".join(reply["text"] for reply in played.turn.replies)
            return Failure(position, step.text, step.expect, played.behaviour, said)
    return None


def failures(scripts: dict[str, Script], release: Compiled) -> dict[str, Failure]:
    return {name: found for name, script in scripts.items() if (found := failure(script, release))}


def stored() -> dict[str, Script]:
    return {row.name: Script.model_validate_json(row.document) for row in Scenario.objects.order_by("name")}
