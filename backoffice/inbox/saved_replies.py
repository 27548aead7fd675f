"""Replies that agents keep at hand. One lands in the agent's box, to be read and changed before it is sent."""

import re

from backoffice.inbox.models import SavedReply

_BLANK = re.compile(r"\{\{\s*(\w+)\s*\}\}")


def filled(language: str, **known: str) -> list[tuple[str, str]]:
    """Titles and texts. A blank that nothing is known for stays, for the agent to see."""
    return [
        (saved.title, _BLANK.sub(lambda blank: known.get(blank[1]) or blank[0], saved.text_in(language)))
        for saved in SavedReply.objects.all()
    ]
