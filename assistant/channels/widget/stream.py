"""Server-sent events for one conversation. Each carries the lines since the last, so a stream resumes from any id."""

import time
from collections.abc import AsyncIterator
from functools import partial

import pydantic_core
from django.db import DatabaseError
from django.http import StreamingHttpResponse

from assistant.channels.widget import chats
from assistant.channels.widget.identity import Visit
from assistant.channels.widget.links import Link
from assistant.conversations import watcher
from common.database import threads

HEARTBEAT_SECONDS = 20.0  # proxies drop a silent connection, and the widget takes silence for a lost one
LONGEST_STREAM = 600.0  # then the widget connects again, and its token is checked again


def response(conversation_id: str, after: int, visit: Visit) -> StreamingHttpResponse:
    events = _events(conversation_id, after, visit.link, min(visit.expires_at, time.time() + LONGEST_STREAM))
    return StreamingHttpResponse(events, content_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


async def _events(conversation_id: str, after: int, link: Link | None, end: float) -> AsyncIterator[bytes]:
    while time.time() < end:
        try:
            update = await threads.in_thread(partial(chats.update, conversation_id, after, link))
        except DatabaseError:
            return
        if update is None:
            return
        after = update["last_id"]
        yield b"id: %d\ndata: %s\n\n" % (after, pydantic_core.to_json(update))
        while (left := end - time.time()) > 0:
            if await watcher.changed(conversation_id, update["version"], min(left, HEARTBEAT_SECONDS)):
                break
            yield b":\n\n"
