"""Where staff can reach the shopper. Only what they give as their own is kept, and it is always read back."""

from dataclasses import dataclass

from assistant.dialogue.effects import LeaveContact
from assistant.dialogue.facts import said
from assistant.dialogue.turn import Button, Turn, phrase
from assistant.understanding.entities.contacts import contacts
from orders.access import Access, access
from orders.keys import number_key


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
    has_left_a_phone = any("@" not in contact for contact in state.left)
    is_asked = state.mode == "human" and not state.staffed and (state.wants_contact or has_left_a_phone)
    read = contacts(text, expects_a_phone=is_asked, asks_for_a_person=asks_for_a_person)
    if not read.found and not read.withdraws:
        return None
    orders = {number_key(number) for number in (state.last_order, *state.proven)}
    unclaimed = [contact for contact in read.having("bare", "unsure") if number_key(contact) not in orders]
    denied = {contact.lower() for contact in read.having("denied")}
    kept = [] if read.withdraws and not denied else [contact for contact in state.left if contact.lower() not in denied]
    # An agent may have asked for somebody else's address, and the assistant cannot know.
    is_theirs = read.is_all and (read.corrects or not state.staffed or not known(turn))
    if new := read.having("own") or (unclaimed if is_theirs else []):
        left = one_of_each([*new, *kept] if read.adds else new)
        return Given(left, is_all=read.is_all) if left != state.left or read.is_all else None
    unsure = next((contact for contact in unclaimed if contact not in state.left), "")
    if kept != state.left:
        return Given(kept, unsure, is_all=read.is_all or not unsure)
    return Given(unsure=unsure, is_all=read.is_all or read.corrects) if unsure else None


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
    shopper, state = turn.shopper, turn.state
    if contact := next(iter(state.left), "") or shopper.email or shopper.phone or state.contact:
        return contact
    orders = turn.context.shop.recent_orders(shopper, ask=False)  # a person must be in reach when the service is down
    buyers = (order.customer for order in orders if access(shopper, order) == Access.FULL)
    return next((way for buyer in buyers if (way := buyer.email or buyer.phone) and "*" not in way), "")
