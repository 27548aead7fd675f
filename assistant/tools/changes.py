"""Propose, then confirm: the chat's own ownership check, rules, wording and log, for callers that bring arguments."""

import hashlib
import uuid
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError
from django.utils import timezone

from assistant.dialogue.brake import is_switched_off
from assistant.dialogue.changes.outcomes import outcome_words
from assistant.dialogue.changes.read_back import read_back
from assistant.dialogue.changes.refusals import refusal_words
from assistant.dialogue.changes.verdict import Verdict, judge
from assistant.dialogue.context import Context
from assistant.dialogue.registry import flow_of_kind
from assistant.pipeline import release
from assistant.tools import shapes
from assistant.tools.calls import Call
from assistant.tools.models import Proposal
from assistant.tools.reads import request_summary
from assistant.understanding.entities import addresses, reasons
from common import jobs
from common.database.transactions import Stale, writing
from common.errors import Refused
from common.text import clean
from orders import actions
from orders.access import Shopper
from orders.models import Request
from orders.types import SENT_BACK, Change, Kind, Order
from workflows.content import Language
from workflows.facts import Phrase

KEPT_FOR = timedelta(days=7)  # how long a repeated call gets its first answer
_MOST_RUNS = 20


def propose(kind: Kind, call: Call, arguments: shapes.ForChange) -> shapes.ProposalResult:
    shopper = call.shopper(arguments, required=True)
    key = arguments.idempotency_key
    identifier = _digest(f"{call.key.digest}:{key}")[:32] if key else uuid.uuid4().hex
    digest = _digest(kind + arguments.model_dump_json())
    if not key or not Proposal.objects.filter(id=identifier).exists():
        if key and Request.objects.filter(id=identifier).exists():  # its proposal is forgotten, but not its request
            raise Refused("idempotency_key_reused", "That idempotency key served an earlier change. Use a new one.")
        with suppress(IntegrityError):  # the same key, at the same moment
            return _new_proposal(identifier, digest, call, shopper, _change(kind, arguments), arguments)
    first = Proposal.objects.get(id=identifier)
    if first.arguments_digest != digest:
        raise Refused("idempotency_key_reused", "That idempotency key was used with other arguments. Use a new one.")
    return shapes.ProposalResult.model_validate(first.answer)


def _change(kind: Kind, arguments: shapes.ForChange) -> Change:
    change = Change(kind=kind, **{name: value for name, value in arguments if name in Change.model_fields})
    if kind in SENT_BACK and change.reason:
        change.problem = reasons.problem(clean(change.reason))
    if change.new_address and change.new_address.address and not addresses.is_whole(clean(change.new_address.address)):
        raise Refused("address_incomplete", "Give the whole address, with its street and town.", 400)
    return change


def _new_proposal(
    identifier: str, digest: str, call: Call, shopper: Shopper, change: Change, arguments: shapes.ForChange
) -> shapes.ProposalResult:
    context = call.context
    judged = _judge(context, _order(call, arguments.order_number, shopper), change, arguments.language)
    result = shapes.ProposalResult(
        proposal_id=identifier,
        text=_text(context, [*read_back(judged, context.now), Phrase("propose.ask")], arguments.language),
        needs_staff=judged.needs_staff,
        expires_at=context.now + context.channel_kind.proposal_lifetime,
        **judged.terms.model_dump(include={"amount", "extra", "currency"}),
    )
    proposal = Proposal(
        id=identifier,
        customer_id=shopper.customer_id,
        email=shopper.email,
        order=judged.order.number,
        change_document=change.model_dump_json(),
        arguments_digest=digest,
        fingerprint=judged.fingerprint,
        answer=result.model_dump(mode="json") | {"language": arguments.language},
        asked_by=_name(call),
        channel=call.key.channel,
        expires_at=result.expires_at,
    )
    with writing():
        proposal.save(force_insert=True)
    return result


def confirm_change(call: Call, arguments: shapes.Confirmation) -> shapes.ConfirmationResult:
    """Make a proposed change. Call it only after the customer's plain yes to the proposal's text. Safe to repeat."""
    proposal = Proposal.objects.filter(id=arguments.proposal_id).first()
    if proposal is None or call.key.customer_id not in ("", proposal.customer_id):
        raise Refused("not_found", "There is no such proposal. Propose the change first.", 404)
    for _run in range(_MOST_RUNS):
        with suppress(Stale):
            # The rules see the channel that proposed, and each run reads the order anew.
            context, _ = release.context(proposal.channel, call.context.channel_kind)
            return _confirm(Call(call.key, context), proposal)
    raise Refused("busy", "The order keeps changing. Confirm again in a moment.", 429)


def _confirm(call: Call, proposal: Proposal) -> shapes.ConfirmationResult:
    context = call.context
    language = proposal.answer["language"]
    order = _order(call, proposal.order, proposal.shopper)
    request = next((request for request in order.requests if request.id == proposal.id), None)
    if request is None:
        if context.now > proposal.expires_at:
            raise Refused("proposal_expired", "The proposal has expired. Propose it again, and ask the customer again.")
        judged = _judge(context, order, proposal.change, language)
        if judged.fingerprint != proposal.fingerprint:
            raise Refused("proposal_changed", "The order or its price has changed. Propose again, and ask again.")
        request = judged.request(proposal.id, context.now)
        shown = proposal.answer["text"]
        audit = actions.Audit(_name(call), proposal.asked_by, shown, judged.rule, context.release.number)
        actions.confirm(order, request, audit)
    text = _text(context, outcome_words(context, order, request), language)
    return shapes.ConfirmationResult(request=request_summary(request), text=text)


def _order(call: Call, number: str, shopper: Shopper) -> Order:
    if order := call.order(number, shopper, fresh=True):
        return order
    raise Refused("not_found", "This customer has no such order. List theirs with customer_orders.", 404)


def _judge(context: Context, order: Order, change: Change, language: Language) -> Verdict:
    if is_switched_off(context, flow_of_kind(change.kind).intent):
        raise Refused("switched_off", "The shop has switched this change off. Send the customer to its staff.")
    judged = judge(context, order, change)
    if judged.refusal:
        words = refusal_words(context, order, judged.refusal)
        raise Refused(words.key.replace("refuse.", "refused_"), _text(context, [words], language))
    return judged


def _text(context: Context, phrases: Sequence[Phrase], language: Language) -> str:
    return "\n".join(context.release.write(phrase, language).text for phrase in phrases)


def _name(call: Call) -> str:
    return f"key:{call.key.name} ({call.key.channel})"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@jobs.periodic(seconds=3600)
def forget_old_proposals() -> None:
    with writing():
        Proposal.objects.filter(expires_at__lt=timezone.now() - KEPT_FOR).delete()
