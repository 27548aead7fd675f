"""The live release, compiled once in each process."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from django.conf import settings
from django.utils import timezone

from assistant.catalogue import CATALOGUE
from assistant.channels.kinds import NO_CHANNEL, ChannelKind
from assistant.dialogue.context import Brake, Context
from assistant.pipeline.shop import StoredShop
from assistant.understanding.reader import Reader
from common.cache.recent import Recent
from workflows.content import Content, Text
from workflows.models import Live, Release
from workflows.snapshot import Snapshot


@dataclass(frozen=True)
class Compiled:
    snapshot: Snapshot
    reader: Reader


def snapshot_of(content: Content, number: int = 0, at: datetime | None = None) -> Snapshot:
    return Snapshot(content, CATALOGUE, timezone.get_default_timezone(), number, at)


def compile_content(content: Content, classifier: bytes, number: int = 0, at: datetime | None = None) -> Compiled:
    return Compiled(snapshot_of(content, number, at), Reader(content, classifier))


@lru_cache(maxsize=1)
def _compiled(number: int, published_at: datetime) -> Compiled:
    """The time is part of the key, because a restored database can give a number to another release."""
    release = Release.objects.select_related("classifier").get(id=number)
    return compile_content(release.content, bytes(release.classifier.arrays), number, published_at)


@Recent
def live() -> tuple[Live, Compiled]:
    row = Live.objects.select_related("release").defer("release__document").get()
    return row, _compiled(row.release_id, row.release.created_at)


def awaits_policy(row: Live) -> bool:
    """Until the starter's policy gives way to the shop's, staff approve every change from a public channel."""
    return not row.policy_is_the_shops and not settings.DEMO


def context(channel: str, kind: ChannelKind = NO_CHANNEL) -> tuple[Context, Reader]:
    """All that one turn or tool call reads, from one release."""
    row, compiled = live()
    now = timezone.now().astimezone(compiled.snapshot.zone)
    mode = row.mode
    if mode == "full" and kind.is_public and awaits_policy(row):
        mode = "staff_approve"
    has_notice = row.notice and (not row.notice_until or now.date() <= row.notice_until)
    brake = Brake(mode, row.flows_off, Text(**row.notice) if has_notice else None)
    return Context(StoredShop(), compiled.snapshot, now, channel, kind, brake), compiled.reader
