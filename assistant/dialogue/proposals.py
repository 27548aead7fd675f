"""Propose, then act on a yes.

A yes runs the flow again from the top, on fresh facts. It acts only if the flow arrives at the very proposal that was
shown. Anything else is proposed anew.
"""

import uuid
from collections.abc import Sequence
from datetime import timedelta
from typing import NoReturn

from assistant.dialogue import codes, verdict
from assistant.dialogue.effects import Confirm
from assistant.dialogue.facts import order_facts
from assistant.dialogue.flows.person import hand_off
from assistant.dialogue.state import Proposal, Task
from assistant.dialogue.turn import Button, Pause, Turn, intent_button, person_button, phrase
from common.errors import Refused
from orders.access import Access, access
from orders.changes.obstacles import alters_ship_to, check_order
from orders.keys import email_key
from orders.types import Change, Kind, Order, ShipTo, Terms
from workflows.facts import Phrase
from workflows.rules import Ruling

LIFETIME = timedelta(minutes=10)
_NEXT_BEST = {"cancel": "return_refund", "change_order": "exchange"}


def propose_change(turn: Turn, task: Task, order: Order, change: Change) -> NoReturn:
    context, is_owner = turn.context, access(turn.shopper, order) == Access.FULL
    # Telling a guest that nothing would change would let them test guesses at the address.
    is_a_guess = not is_owner and change.kind == "change_address" and not alters_ship_to(order, change)
    try:
        judged = verdict.judge(context, order.model_copy(update={"ship_to": ShipTo()}) if is_a_guess else order, change)
    except Refused as refused:
        _explain(turn, task, order, change.kind, refused)
    if judged.refusal:
        refuse(turn, order, change.kind, judged.refusal)
    lines = verdict.read_back(judged, context.now, show_address=is_owner)
    proposal = agreed(turn, order, change.kind, judged.fingerprint, lines, judged.terms)
    request = judged.request(proposal.id, context.now, verified=is_owner)
    turn.effects.append(Confirm(order, request, proposal.shown, judged.rule))
    turn.finish(*verdict.outcome_words(context, order, request))


def agreed(
    turn: Turn, order: Order, action: str, fingerprint: str, lines: Sequence[Phrase], terms: Terms | None = None
) -> Proposal:
    """The proposal, once the shopper has said yes to it, and a guest who can get a code has given it."""
    state, now = turn.state, turn.context.now
    proposal, accepted, turn.accepted = state.proposal, turn.accepted, False
    if proposal and (accepted or proposal.accepted):
        if now <= proposal.expires_at and (proposal.action, proposal.fingerprint) == (action, fingerprint):
            if _owes_a_code(turn, order):
                _wait_for_code(turn, order, proposal)
            if turn.heard.link and access(turn.shopper, order) != Access.FULL:  # the order has no email for a code
                hand_off(turn, "unverified", order=order.number)
            if accepted:
                state.proposal = None
                return proposal
        elif accepted:
            turn.say(phrase("propose.expired" if now > proposal.expires_at else "propose.changed"))
    question = f"confirm:{fingerprint}"
    stands_alone = not turn.replies and question != state.question
    turn.count_try(question)
    buttons = [Button(phrase("button.yes"), "yes"), Button(phrase("button.no"), "no")]
    shown = turn.say(*lines, phrase("propose.ask"), buttons=buttons)["text"]
    state.mode, state.asking_for = "confirming", None
    state.proposal = Proposal(
        id=uuid.uuid4().hex,
        action=action,
        order=order.number,
        terms=terms,
        fingerprint=fingerprint,
        shown=shown,
        made_at=now,
        expires_at=now + LIFETIME,
        stands_alone=stands_alone,
    )
    raise Pause


def _owes_a_code(turn: Turn, order: Order) -> bool:
    is_guest = access(turn.shopper, order) != Access.FULL
    return is_guest and turn.context.shop.can_mail() and bool(email_key(order.customer.email))


def _wait_for_code(turn: Turn, order: Order, proposal: Proposal) -> NoReturn:
    challenge, email, now = turn.state.challenge, order.customer.email or "", turn.context.now
    proposal.accepted = True
    if challenge and challenge.email == email and now <= challenge.expires_at:
        codes.ask(turn)
    proposal.expires_at = now + codes.LIFETIME
    codes.send(turn, email)


def require_possible(turn: Turn, task: Task, order: Order, kind: Kind) -> None:
    """Say so now if the change cannot be made, rather than after asking for its details."""
    try:
        check_order(order, kind)
    except Refused as refused:
        _explain(turn, task, order, kind, refused)


def _explain(turn: Turn, task: Task, order: Order, kind: Kind, refused: Refused) -> NoReturn:
    facts = order_facts(order, turn.context.now)
    if (task.problem or kind == "problem") and refused.code != "already_requested":
        hand_off(turn, "problem", order=order.number, asked=task.text)
    if turn.context.is_stale_copy(order) and refused.code in ("closed", "not_shipped"):
        turn.finish(phrase("refuse.stale", order=facts), buttons=[person_button(order.number, "refused")])
    buttons = [person_button(order.number, "refused")]
    if refused.code == "not_shipped":
        buttons = [intent_button("cancel_order", order.number, offered=True)]
    elif refused.code in ("closed", "already_requested", "already_returned"):
        buttons = [intent_button("refund_status", order.number, offered=True), *buttons]
    key = f"refuse.{refused.code}"
    turn.finish(
        phrase(key if key in turn.context.release.catalogue.replies else "refuse.cannot", order=facts), buttons=buttons
    )


def refuse(turn: Turn, order: Order, kind: Kind, refusal: Ruling) -> NoReturn:
    """Say why, and offer the next best thing."""
    buttons = [person_button(order.number, "refused")]
    if refusal.outcome == "refuse_shipped" and kind in _NEXT_BEST:
        buttons.insert(0, intent_button(_NEXT_BEST[kind], order.number))
    elif kind in ("return", "exchange"):
        buttons.insert(0, intent_button("order_problem", order.number))
    turn.finish(verdict.refusal_words(turn.context, order, refusal), buttons=buttons)
