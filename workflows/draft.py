"""The draft: the live release with operators' edits on top.

Each part is saved by itself, and only over the version that its editor saw, so two people at once lose nothing.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from django.utils import timezone

from common.database.transactions import writing
from workflows.content import Content
from workflows.models import Edit, Live

SECTIONS = tuple(name for name in Content.model_fields if name != "format")

type Parts = dict[str, dict[str, Any]]  # section: key: JSON value
type Place = tuple[str, str]


class _Absent:
    pass


ABSENT: Any = _Absent()  # in place of a value: the part is not there


class Conflict(Exception):
    def __init__(self, place: Place, author: str) -> None:
        super().__init__(f"{author} changed {' > '.join(place)} meanwhile")
        self.place = place
        self.author = author


def parts_of(content: Content) -> Parts:
    return content.model_dump(mode="json", include=set(SECTIONS))


def live_content() -> Content:
    return Live.objects.select_related("release").get().release.content


def content() -> Content:
    return with_parts(live_content(), {(edit.section, edit.key): _value(edit) for edit in Edit.objects.order_by("id")})


def with_parts(base: Content, changes: Mapping[Place, Any]) -> Content:
    """Raises pydantic's `ValidationError` for a value of the wrong shape."""
    parts = parts_of(base)
    for (section, key), value in changes.items():
        if value is ABSENT:
            parts[section].pop(key, None)
        else:
            parts[section][key] = value
    return Content.model_validate(parts)


def differences(old: Content, new: Content) -> Iterator[tuple[Place, Any, Any]]:
    """Each part that differs, with its old and its new JSON value."""
    before = parts_of(old)
    after = parts_of(new)
    for section in SECTIONS:
        for key in before[section] | after[section]:
            was = before[section].get(key, ABSENT)
            now = after[section].get(key, ABSENT)
            if was != now:
                yield (section, key), was, now


def fingerprint(value: Any) -> str:
    """Of a part's JSON value, or of all `parts_of` some content. A form carries it, to say what its editor saw."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=lambda _: "\0").encode()).hexdigest()[:24]


def save(changes: Mapping[Place, Any], author: str, seen: Mapping[Place, str] | None = None) -> None:
    """Store JSON values, all or none. Raises `Conflict` if a part is no longer as its fingerprint in `seen` says."""
    with writing():
        live = Live.objects.select_for_update().get().release
        draft = content()
        published = parts_of(live.content)
        before = parts_of(draft)
        after = parts_of(with_parts(draft, changes))
        for section, key in changes:
            was = before[section].get(key, ABSENT)
            value = after[section].get(key, ABSENT)
            edit = Edit.objects.filter(section=section, key=key)
            if value == was:
                continue
            if seen and seen.get((section, key), fingerprint(was)) != fingerprint(was):
                raise Conflict((section, key), edit.values_list("author", flat=True).first() or live.author)
            edit.delete()
            if value != published[section].get(key, ABSENT):
                document = "" if value is ABSENT else json.dumps(value)
                Edit.objects.create(section=section, key=key, document=document, author=author, saved_at=timezone.now())


def revise(author: str, changes_to: Callable[[Content], Mapping[Place, Any]]) -> None:
    """Save what `changes_to` makes of the draft. If someone else saves first, it is asked again with their work."""
    while True:
        draft = content()
        changes = changes_to(draft)
        parts = parts_of(draft)
        seen = {(section, key): fingerprint(parts[section].get(key, ABSENT)) for section, key in changes}
        with suppress(Conflict):
            return save(changes, author, seen)


def unpublished() -> dict[Place, Edit]:
    """The edits that shoppers do not get yet."""
    edits = {(edit.section, edit.key): edit for edit in Edit.objects.all()}
    live = parts_of(live_content()) if edits else {}
    return {place: edit for place, edit in edits.items() if _value(edit) != live[edit.section].get(edit.key, ABSENT)}


def _value(edit: Edit) -> Any:
    return json.loads(edit.document) if edit.document else ABSENT
