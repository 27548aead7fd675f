"""A conversation follows what its kind of channel declares, whatever the kind and whatever the channel's name."""

import pkgutil
import sys
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest

from assistant import channels
from assistant.channels.kinds import kind_named
from assistant.channels.rest.kind import KIND as REST
from assistant.dialogue.state import State
from assistant.pipeline import intake
from assistant.pipeline.messages import Caller, Message
from orders import queries
from orders.access import Shopper
from tests.support.clock import later
from tests.support.shop import order

FOLDERS = [module.name for module in pkgutil.iter_modules(channels.__path__) if module.ispkg]


class Talk:
    def __init__(self, kind):
        self.caller = Caller(kind, "web", Shopper("mia"))
        self.id = ""

    def say(self, text):
        turn = intake.handle(self.caller, Message(text, conversation_id=self.id))
        self.id = turn.conversation_id
        return turn


@pytest.fixture
def new_kind(stock_shop, monkeypatch):
    """Adds a kind that differs from REST in what is given, and starts a conversation in it."""
    stock_shop(order("#1001"))

    def start(**declared):
        kind = replace(REST, name="letters", **declared)
        monkeypatch.setitem(sys.modules, "assistant.channels.letters.kind", SimpleNamespace(KIND=kind))
        return Talk(kind)

    yield start
    kind_named.cache_clear()


@pytest.mark.parametrize("folder", FOLDERS)
def test_each_folder_declares_a_kind_of_its_own_name(folder):
    assert kind_named(folder).name == folder


@pytest.mark.parametrize("shows_cards", [True, False])
def test_cards_go_only_where_they_can_be_shown(new_kind, shows_cards):
    turn = new_kind(shows_cards=shows_cards).say("where is #1001?")
    assert ("cards" in turn.replies[0]) == shows_cards


@pytest.mark.parametrize(("proof", "status"), [("api_key", "cancelled"), ("token", "paid"), ("none", "paid")])
def test_only_a_key_changes_an_order_under_the_starters_policy(new_kind, proof, status):
    talk = new_kind(proof=proof)
    talk.say("cancel #1001")
    talk.say("yes")
    assert len(queries.order("#1001").requests) == 1
    assert queries.order("#1001").status == status


@pytest.mark.parametrize(
    ("forgets_after", "proposal_lifetime", "state", "status"),
    [
        (timedelta(days=3), timedelta(days=3), "idle", "cancelled"),
        (timedelta(days=3), timedelta(minutes=10), "confirming", "paid"),  # it is read back again
        (timedelta(hours=1), timedelta(days=3), "idle", "paid"),
    ],
)
def test_a_yes_on_the_next_day_counts_only_where_the_channel_remembers(
    new_kind, forgets_after, proposal_lifetime, state, status
):
    talk = new_kind(forgets_after=forgets_after, proposal_lifetime=proposal_lifetime)
    talk.say("cancel #1001")
    with later(days=1):
        assert talk.say("yes").state == state
    assert queries.order("#1001").status == status


def test_a_turn_parses_the_state_once(new_kind, monkeypatch):
    talk = new_kind()
    talk.say("hello")
    parsed = []
    parse = State.model_validate_json
    monkeypatch.setattr(State, "model_validate_json", lambda document: parsed.append(document) or parse(document))
    talk.say("where is #1001?")
    assert len(parsed) == 1
