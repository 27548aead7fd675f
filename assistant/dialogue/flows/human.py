"""Asking for a person."""

from assistant.dialogue.declaration import Flow, ReplyEntry
from assistant.dialogue.declaration import gettext_noop as _
from assistant.dialogue.handoff import hand_off
from assistant.dialogue.state import Task
from assistant.dialogue.turn import Turn


def call_staff(turn: Turn, task: Task) -> None:
    hand_off(turn, "asked", order=task.order, asked=task.text)


FLOW = Flow(
    intent="human",
    title=_("Ask for a person"),
    position=140,
    run=call_staff,
    replies=(
        ReplyEntry("person", "person.offer", _("Offering a person")),
        ReplyEntry("person", "person.hint", _("Mentioning a person, before asking again")),
        ReplyEntry("person", "person.cannot_do", _("Something only staff can do")),
        ReplyEntry("person", "person.urgent", _("An urgent phrase was used")),
        ReplyEntry("person", "person.coming", _("Staff are coming"), "ticket"),
        ReplyEntry("person", "person.away", _("Nobody is there"), "ticket", shows="ticket.reference"),
        ReplyEntry("person", "person.ask_contact", _("Asking how to reach the shopper")),
        ReplyEntry(
            "person", "person.whose_contact", _("Asking whose contact that is"), "contact", shows="contact.given"
        ),
        ReplyEntry(
            "person", "person.contact_read_back", _("Reading the contact back"), "contact", shows="contact.given"
        ),
        ReplyEntry("person", "person.contact_dropped", _("The contact is removed")),
        ReplyEntry("person", "person.link_only", _("A link that reaches only staff")),
        ReplyEntry("person", "person.contact_kept", _("The contact is noted")),
        ReplyEntry("person", "person.resumed", _("Back with the assistant")),
        ReplyEntry("person", "person.resolved", _("Staff closed the chat")),
    ),
)
