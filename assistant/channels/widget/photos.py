"""Photos of a problem or a return. Only their pixels are kept: no location, no camera, nothing hidden in the file."""

import hashlib
import io
import signal
import subprocess
import sys

from django.http import HttpResponse
from PIL import Image

from assistant.channels.widget import pixels
from assistant.channels.widget.models import Photo
from assistant.conversations import updates
from assistant.conversations.models import Conversation
from assistant.dialogue.registry import all_flows, flow_for
from assistant.dialogue.state import State
from common.errors import Refused
from orders.models import Request
from orders.types import STILL_OPEN

MOST_PHOTOS = 6  # in one conversation
RATE = "60/h"  # from one network address


def are_wanted(conversation: Conversation, state: State) -> bool:
    if state.mode == "human" or (state.tasks and flow_for(state.tasks[0].intent).wants_photos):
        return True
    still_open = Request.objects.filter(conversation_id=conversation.id, status__in=STILL_OPEN)
    kinds = [flow.kind for flow in all_flows().values() if flow.wants_photos and flow.kind]
    return still_open.filter(kind__in=kinds).exists()


def attach(conversation: Conversation, file: bytes) -> Photo:
    digest = hashlib.sha256(file).hexdigest()
    if sent_before := _admit(conversation, digest):
        return sent_before
    data = _encoded_anew(file)
    width, height = Image.open(io.BytesIO(data)).size
    with updates.changing(conversation.id) as (locked, _):
        return _admit(locked, digest) or Photo.objects.create(
            conversation=locked, after=locked.last_id, digest=digest, width=width, height=height, data=data
        )


def _admit(conversation: Conversation, digest: str) -> Photo | None:
    """The same photo, if it is there already. Refuses a new one that has no place."""
    sent = {photo.digest: photo for photo in conversation.photos.defer("data")}
    if digest in sent:
        return sent[digest]
    if len(sent) >= MOST_PHOTOS:
        raise Refused("too_many_photos", f"A conversation takes at most {MOST_PHOTOS} photos.")
    if not are_wanted(conversation, conversation.state):
        raise Refused("no_photo_wanted", "Photos belong to a problem, a return or a chat with staff.")
    return None


def _encoded_anew(file: bytes) -> bytes:
    done = subprocess.run([sys.executable, "-P", pixels.__file__], input=file, capture_output=True)
    if done.returncode in (pixels.TOO_LARGE, -signal.SIGKILL, -signal.SIGXCPU):
        raise Refused("too_large", "The photo has too many pixels.", 413)
    if done.returncode == pixels.NOT_AN_IMAGE:
        raise Refused("not_an_image", "The file is not a whole JPEG, PNG or WebP image.", 400)
    done.check_returncode()
    return done.stdout


def response(photo: Photo) -> HttpResponse:
    return HttpResponse(bytes(photo.data), content_type="image/jpeg", headers={"Cache-Control": "private, no-store"})
