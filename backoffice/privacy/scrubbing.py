"""Taking a person out of what stays: other people's conversations and requests, and what operators made of them."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from assistant.channels.widget.models import ReadMark
from assistant.conversations import watcher
from assistant.conversations.models import Conversation
from assistant.dialogue.interruptions import erase_pending
from assistant.dialogue.state import State
from assistant.tickets.models import Ticket
from assistant.tools.models import Proposal
from assistant.webhooks.models import Delivery
from backoffice.inbox.models import CallBack
from backoffice.insights.models import Summary
from backoffice.privacy import chats
from backoffice.privacy.mentions import Mentions
from backoffice.privacy.people import Person
from backoffice.privacy.spellings import Spellings
from backoffice.review.models import Scenario
from common.database.transactions import writing
from orders.models import LogEntry, Order, Request
from workflows.models import Edit, Release

_PENDING = {"tasks", "choices", "proposal", "challenge", "unclear_text"}


def scrub_rows(rows: QuerySet[Any], columns: Sequence[str], mentions: Mentions) -> None:
    """Inside a transaction."""
    for pk, *values in rows.values_list("pk", *columns):
        pairs = zip(columns, values, mentions.scrub(values), strict=True)
        if changed := {column: scrubbed for column, value, scrubbed in pairs if scrubbed != value}:
            rows.filter(pk=pk).update(**changed)


def scrub_conversation(conversation: Conversation, person: Person) -> None:
    mentions = chats.mentions_in(conversation, person)
    with writing():
        tickets = list(Ticket.objects.select_for_update().filter(conversation=conversation))
        same = Conversation.objects.filter(id=conversation.id)
        locked = same.select_for_update().first()
        if locked is None:
            return
        for model, columns in chats.TEXTS.items():
            scrub_rows(model._default_manager.filter(conversation=locked), columns, mentions)
        for ticket in tickets:
            if person.has_given(ticket.contact):
                locked.tickets.filter(id=ticket.id).update(contact="")
        for call_back in CallBack.objects.filter(conversation=locked):
            if person.has_given(call_back.phone):
                call_back.delete()
        locked.tickets.filter(order__in=person.numbers).update(order="")
        Summary.objects.filter(conversation=locked, order__in=person.numbers).update(order="")
        _rewrite(Delivery.objects.filter(conversation_id=locked.id), "body", mentions.scrub)
        ReadMark.objects.get_or_create(conversation=locked)
        ReadMark.objects.filter(conversation=locked).update(rewrites=F("rewrites") + 1)
        # Not `conversations.changing`: this is no activity, and must not put off the day that retention deletes it.
        state = _scrubbed_state(locked.state, person, mentions)
        same.update(state_document=state.model_dump_json(exclude_defaults=True), version=F("version") + 1)
        transaction.on_commit(watcher.poke)


def _scrubbed_state(state: State, person: Person, mentions: Mentions) -> State:
    """What is pending is dropped rather than scrubbed, or a yes could send a parcel to "[erased]"."""
    pending = state.model_dump(mode="json", include=_PENDING)
    if mentions.scrub(pending) != pending or mentions.scrub(state.unclear_text) != state.unclear_text:
        erase_pending(state)
    numbers = person.numbers
    state.proven = [number for number in state.proven if number not in numbers]
    state.sending = [id for id in state.sending if not person.requests.filter(id=id).exists()]
    state.question = mentions.scrub(state.question, "question")
    if state.last_order in numbers:
        state.last_order = ""
    if person.is_reached_at(state.contact):
        state.contact = ""
    if person.is_reached_at(state.verified_email):
        state.verified_email = ""
    if person.is_reached_at(state.verified_by_link):
        state.verified_by_link = ""
    state.left = [contact for contact in state.left if not person.has_given(contact)]
    return state


def scrub_other_requests(person: Person) -> None:
    """Only their reasons and notes. A new address is where somebody else wants a parcel to go."""
    mentions = person.mentions
    others = Request.objects.exclude(order__in=person.orders)
    for found in [row for row in others.iterator() if mentions.are_in([row.data.reason, row.data.note])]:
        with writing():
            Order.objects.select_for_update().get(pk=found.order_id)
            row = Request.objects.get(pk=found.pk)
            request = row.data
            request.reason = mentions.scrub(request.reason)
            request.note = mentions.scrub(request.note)
            Request.objects.filter(pk=row.pk).update(document=request.model_dump_json())
            scrub_rows(LogEntry.objects.filter(request=row), ["shown", "note"], mentions)
            _rewrite(Delivery.objects.filter(body__contains=row.id), "body", mentions.scrub)
    for proposal in list(Proposal.objects.all()):
        if mentions.are_in(proposal.change.reason):
            same = Proposal.objects.filter(pk=proposal.pk)
            with writing():
                _rewrite(same, "change_document", mentions.scrub)
                scrub_rows(same, ["answer"], mentions)


def scrub_examples(person: Person) -> None:
    """Masking misses a name that nothing introduces. Order numbers stay: a scenario needs its own to pass."""
    mentions = Mentions(Spellings(sure=person.mentions.spellings.sure))

    def scrub_faq(faq: Any) -> Any:
        return faq | {"questions": mentions.scrub(faq["questions"])} if "questions" in faq else faq

    def scrub_content(content: Any) -> Any:
        for intent, examples in content.get("examples", {}).items():
            content["examples"][intent] = mentions.scrub(examples)
        for key, faq in content.get("faqs", {}).items():
            content["faqs"][key] = scrub_faq(faq)
        return content

    def scrub_script(script: Any) -> Any:
        for step in script["steps"]:
            if "text" in step:
                step["text"] = mentions.scrub(step["text"])
        return script

    edits = Edit.objects.exclude(document="")
    _rewrite(edits.filter(section="examples"), "document", mentions.scrub)
    _rewrite(edits.filter(section="faqs"), "document", scrub_faq)
    _rewrite(Release.objects.all(), "document", scrub_content)
    _rewrite(Scenario.objects.all(), "document", scrub_script)


def _rewrite(rows: QuerySet[Any], column: str, change: Callable[[Any], Any]) -> None:
    """A column of JSON text. A row that somebody has saved since it was read is left as they saved it."""
    for pk, document in list(rows.values_list("pk", column)):
        changed = change(json.loads(document))
        if changed != json.loads(document):
            with writing():
                rows.filter(pk=pk, **{column: document}).update(**{column: json.dumps(changed, ensure_ascii=False)})
