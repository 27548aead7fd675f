"""A task that version 0.1.0 stored with a `subject` goes on where it was."""

import json
from importlib import import_module

from django.apps import apps

from assistant.conversations.models import Conversation
from orders import queries

migration = import_module("assistant.migrations.0005_task_subjects")


def upgrade_with(subject, *, in_place_of):
    """Stores the task in hand as the older version did, and migrates it."""
    state = json.loads(Conversation.objects.get().state_document)
    task = state["tasks"][0]
    task.pop(in_place_of, None)
    task["subject"] = subject
    Conversation.objects.update(state_document=json.dumps(state))
    migration.give_each_subject_its_field(apps, None)


def test_a_fragment_of_an_address_is_still_not_proposed(mia):
    mia.say("change the recipient of 1001 to Kim Lee")
    asked = mia.say("55 Pine Street").text
    assert mia.state == "address"
    upgrade_with("fragment", in_place_of="address_is_fragment")
    assert asked in mia.say("where is order 1003?").text
    assert mia.state == "address"


def test_the_tracking_number_that_was_read_back_is_the_one_added(mia):
    mia.say("return the candle from 1004", "smell", "yes", "I sent it back, tracking 1Z999AA10123456784")
    upgrade_with("1Z999AA10123456784", in_place_of="tracking_number")
    assert Conversation.objects.get().state.tasks[0].tracking_number == "1Z999AA10123456784"
    mia.say("yes")
    assert queries.order("#1004").requests[0].tracking_number == "1Z999AA10123456784"


def test_the_product_that_was_chosen_stays(mia):
    assert mia.say("is it in stock?").state == "product"
    upgrade_with("KETTLE", in_place_of="product")
    assert "Copper Kettle" in mia.say("hm").text
