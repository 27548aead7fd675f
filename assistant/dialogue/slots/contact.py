"""Where staff can reach the shopper. Only what they give as their own is kept, and it is always read back."""

from dataclasses import dataclass

from assistant.dialogue.effects import LeaveContact
from assistant.dialogue.facts import said
from assistant.dialogue.state import State
from assistant.dialogue.turn import Button, Turn, phrase
from assistant.understanding.entities.contacts import Contacts, contacts
from orders.access import Access, access
from orders.lookup_keys import number_key


@dataclass(frozen=True)
class Given:
    left: list[str] | None = None  # all that staff should have from now on
    unsure: str = ""  # it may be somebody else's, so the shopper is asked
    is_all: bool = False  # the message says nothing else


def given_in(turn: Turn, text: str, *, asks_for_a_person: bool = False) -> Given | None:
    """What a text changes about the shopper's contacts, if anything."""
    state = turn.state
    if turn.heard.link and not state.verified_by_link:  # whoever writes may not be the shopper
        return None
    read = contacts(text, expects_a_phone=_expects_a_phone(state), asks_for_a_person=asks_for_a_person)
    if not read.found and not read.withdraws:
        return None
    kept = _kept(state, read)
    unclaimed = _unclaimed(state, read)
    new = read.having("own")
    if _takes_unclaimed_as_theirs(turn, read):
        new = new or unclaimed
    if new:
        left = one_of_each([*new, *kept] if read.adds else new)
        if left == state.left and not read.is_all:
            return None
        return Given(left, is_all=read.is_all)
    unsure = next((contact for contact in unclaimed if contact not in state.left), "")
    if kept != state.left:
        return Given(kept, unsure, is_all=read.is_all or not unsure)
    if unsure:
        return Given(unsure=unsure, is_all=read.is_all or read.corrects)
    return None


def _expects_a_phone(state: State) -> bool:
    waits_for_staff = state.mode == "human" and not state.staffed
    has_left_a_phone = any("@" not in contact for contact in state.left)
    return waits_for_staff and (state.wants_contact or has_left_a_phone)


def _kept(state: State, read: Contacts) -> list[str]:
    """Those left earlier that the text does not take back."""
    denied = {contact.lower() for contact in read.having("denied")}
    if read.withdraws and not denied:
        return []
    return [contact for contact in state.left if contact.lower() not in denied]


def _unclaimed(state: State, read: Contacts) -> list[str]:
    """Those of which the text does not say whose they are. An order's number is no phone."""
    orders = {number_key(number) for number in (state.last_order, *state.proven)}
    return [contact for contact in read.having("bare", "unsure") if number_key(contact) not in orders]


def _takes_unclaimed_as_theirs(turn: Turn, read: Contacts) -> bool:
    """An agent may have asked for somebody else's address, and the assistant cannot know."""
    if not read.is_all:
        return False
    return read.corrects or not turn.state.staffed or not known(turn)


def one_of_each(ways: list[str]) -> list[str]:
    """The first email and the first phone, in the order given."""
    emails = [way for way in ways if "@" in way]
    phones = [way for way in ways if "@" not in way]
    return sorted([*emails[:1], *phones[:1]], key=ways.index)


def take(turn: Turn, given: Given) -> None:
    state = turn.state
    if given.left is not None:
        state.left = given.left
        turn.effects.append(LeaveContact(next(iter(given.left), "")))
    state.wants_contact = not state.left
    if given.unsure:
        question = phrase("person.whose_contact", contact=said(given=given.unsure))
        turn.say(question, buttons=[Button(phrase("button.my_contact"), "contact", given.unsure)])
    elif state.left:
        promise = [phrase("person.contact_kept")] if state.ticket else []
        turn.say(phrase("person.contact_read_back", contact=said(given=state.left)), *promise)
    else:
        turn.say(phrase("person.contact_dropped"), phrase("person.ask_contact"))


def known(turn: Turn) -> str:
    """What the shopper left, or else what the shop has of them."""
    shopper = turn.shopper
    for contact in (*turn.state.left, shopper.email, shopper.phone, turn.state.contact):
        if contact:
            return contact
    # It asks no other server, since a person must be in reach when the order service is down.
    for order in turn.context.shop.recent_orders(shopper, ask=False):
        contact = order.customer.email or order.customer.phone or ""
        is_masked = "*" in contact
        if contact and not is_masked and access(shopper, order) == Access.FULL:
            return contact
    return ""
