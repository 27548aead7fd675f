"""Telling people what became of a request: the shopper in the chat, and the order's own email of every change."""

from typing import Any

from django.dispatch import receiver

import languages
from assistant.conversations import updates
from assistant.conversations.models import Conversation
from assistant.dialogue.changes.outcomes import outcome_words
from assistant.dialogue.changes.read_back import address_lines
from assistant.dialogue.context import Context
from assistant.dialogue.facts import change_facts, order_facts
from assistant.dialogue.turn import person_button
from assistant.mail import outbox
from assistant.pipeline import release
from orders.actions import SENDING_ACTIONS
from orders.lookup_keys import email_key
from orders.signals import request_changed
from orders.types import Order, Request
from workflows.content import Language
from workflows.facts import Phrase

_BY_THE_SHOPPER = ("confirmed", "withdrawn", "tracking_added")  # their own turn has told them


@receiver(request_changed)
def tell_of_request(order: Order, request: Request, action: str, conversation_id: str, **kwargs: Any) -> None:
    wants_mail = bool(email_key(order.customer.email)) and action != "tracking_added" and not request.is_being_sent
    context, _ = release.context("")
    if action in _BY_THE_SHOPPER and not (wants_mail and context.shop.can_mail()):
        return
    phrases = _words(context, order, request, action)
    if conversation_id and action not in _BY_THE_SHOPPER:
        is_mailed = wants_mail and context.shop.can_mail()
        buttons = [person_button(order.number, "refused")] if action == "refused" else []
        updates.tell(conversation_id, phrases, buttons, event="" if is_mailed else updates.NEWS)
    if wants_mail:
        language = _language(order, conversation_id)
        about = {"order": order_facts(order, context.now)}
        phrases += address_lines(order, request, context.now, show_old=False)
        subject, *body = (
            context.release.write(phrase, language).text
            for phrase in (Phrase("mail.change_subject", about), *phrases, Phrase("mail.change_footer", about))
        )
        purpose: outbox.Purpose = "change" if action in _BY_THE_SHOPPER else "decision"
        outbox.queue(purpose, order.customer.email or "", subject, "\n\n".join(body), conversation_id)


@receiver(request_changed)
def stop_waiting(request: Request, action: str, conversation_id: str, **kwargs: Any) -> None:
    """The conversation is `working` until it is known what the order service did."""
    if action in SENDING_ACTIONS.values() and Conversation.objects.filter(id=conversation_id).exists():
        with updates.changing(conversation_id) as (_, state):
            state.sending = [other for other in state.sending if other != request.id]


def _words(context: Context, order: Order, request: Request, action: str) -> list[Phrase]:
    products = context.shop.products(request.swapped_skus)
    facts = change_facts(order, request, products, context.now)
    if action in ("done", "overtaken"):
        phrases = [Phrase(f"outcome.{action}", facts)]
    else:
        phrases = outcome_words(context, order, request)
    has_note = request.note and action in ("approved", "declined", "done")
    return [*phrases, Phrase("outcome.note", facts)] if has_note else phrases


def _language(order: Order, conversation_id: str) -> Language:
    if conversation := Conversation.objects.filter(id=conversation_id).first():
        return conversation.state.language
    return languages.by_script(f"{order.customer.name}{order.ship_to.address}") or languages.DEFAULT
