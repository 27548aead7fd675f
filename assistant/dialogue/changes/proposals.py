"""Propose, then act on a yes.

A yes runs the flow again from the top, on fresh facts. It acts only if the flow arrives at the very proposal that was
shown. Anything else is proposed anew.
"""

import uuid
from collections.abc import Sequence
from typing import NoReturn

from assistant.dialogue import codes
from assistant.dialogue.changes.outcomes import outcome_words
from assistant.dialogue.changes.read_back import read_back
from assistant.dialogue.changes.refusals import explain_obstacle, refuse
from assistant.dialogue.changes.verdict import judge
from assistant.dialogue.effects import Confirm
from assistant.dialogue.handoff import hand_off
from assistant.dialogue.state import Proposal, Task
from assistant.dialogue.turn import Button, Pause, Turn, phrase
from common.errors import Refused
from orders.changes.obstacles import alters_ship_to
from orders.lookup_keys import email_key
from orders.types import Change, Order, ShipTo, Terms
from workflows.facts import Phrase


def propose_change(turn: Turn, task: Task, order: Order, change: Change) -> NoReturn:
    context = turn.context
    is_owner = turn.owns(order)
    try:
        verdict = judge(context, order if is_owner else _as_judged_for_a_guest(order, change), change)
    except Refused as obstacle:
        explain_obstacle(turn, task, order, change.kind, obstacle)
    if verdict.refusal:
        refuse(turn, order, change.kind, verdict.refusal)
    lines = read_back(verdict, context.now, show_address=is_owner)
    proposal = agreed(turn, order, change.kind, verdict.fingerprint, lines, verdict.terms)
    request = verdict.request(proposal.id, context.now, verified=is_owner)
    turn.effects.append(Confirm(order, request, proposal.shown, verdict.rule))
    turn.finish(*outcome_words(context, order, request))


def _as_judged_for_a_guest(order: Order, change: Change) -> Order:
    """Telling a guest that nothing would change would let them test guesses at the address."""
    if change.kind == "change_address" and not alters_ship_to(order, change):
        return order.model_copy(update={"ship_to": ShipTo()})
    return order


def agreed(
    turn: Turn, order: Order, action: str, fingerprint: str, lines: Sequence[Phrase], terms: Terms | None = None
) -> Proposal:
    """The proposal, once the shopper has said yes to it, and a guest who can get a code has given it."""
    proposal = turn.state.proposal
    is_accepted_now = turn.accepted
    turn.accepted = False
    if proposal and (is_accepted_now or proposal.accepted):
        has_expired = turn.context.now > proposal.expires_at
        is_the_same = proposal.action == action and proposal.fingerprint == fingerprint
        if is_the_same and not has_expired:
            _require_proof(turn, order, proposal)
            if is_accepted_now:
                turn.state.proposal = None
                return proposal
        elif is_accepted_now:
            turn.say(phrase("propose.expired" if has_expired else "propose.changed"))
    return _ask_for_a_yes(turn, order, action, fingerprint, lines, terms)


def _ask_for_a_yes(
    turn: Turn, order: Order, action: str, fingerprint: str, lines: Sequence[Phrase], terms: Terms | None
) -> NoReturn:
    state = turn.state
    question = f"confirm:{fingerprint}"
    stands_alone = not turn.replies and question != state.question
    turn.count_try(question)
    buttons = [Button(phrase("button.yes"), "yes"), Button(phrase("button.no"), "no")]
    reply = turn.say(*lines, phrase("propose.ask"), buttons=buttons)
    state.asking_for = None
    state.proposal = Proposal(
        id=uuid.uuid4().hex,
        action=action,
        order=order.number,
        terms=terms,
        fingerprint=fingerprint,
        shown=reply["text"],
        made_at=turn.context.now,
        expires_at=turn.context.now + turn.context.channel_kind.proposal_lifetime,
        stands_alone=stands_alone,
    )
    raise Pause("confirming")


def _require_proof(turn: Turn, order: Order, proposal: Proposal) -> None:
    """A guest owes a code, if one can be mailed."""
    if turn.owns(order):
        return
    if turn.context.shop.can_mail() and email_key(order.customer.email):
        _wait_for_code(turn, order, proposal)
    if turn.heard.link:
        hand_off(turn, "unverified", order=order.number)


def _wait_for_code(turn: Turn, order: Order, proposal: Proposal) -> NoReturn:
    challenge = turn.state.challenge
    email = order.customer.email or ""
    now = turn.context.now
    proposal.accepted = True
    if challenge and challenge.email == email and now <= challenge.expires_at:
        codes.ask(turn)
    proposal.expires_at = now + codes.LIFETIME
    codes.send(turn, email)
