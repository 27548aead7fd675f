"""Photos of a problem or a return. Only their pixels are kept: no location, no camera, nothing hidden in the file."""

import hashlib
import io
import threading

from django.http import HttpResponse
from PIL import Image, ImageOps

from assistant import conversations
from assistant.dialogue.state import State
from assistant.models import Conversation
from assistant.widget.models import Photo
from common.errors import Refused
from orders.models import Request
from orders.types import STILL_OPEN

MOST_PHOTOS = 6  # in one conversation
RATE = "60/h"  # from one network address
MOST_PIXELS = 20_000_000
MOST_JPEG_PIXELS = 64_000_000  # a JPEG is decoded at a fraction of its size
LONGEST_SIDE = 1600
_FORMATS = ("JPEG", "PNG", "WEBP")
_TASKS = ("order_problem", "return_refund", "exchange")
_REQUESTS = ("problem", "return", "exchange")
_one_at_a_time = threading.Lock()  # a decoded photo takes up to some 200 MB


def are_wanted(conversation: Conversation, state: State) -> bool:
    if state.mode == "human" or (state.tasks and state.tasks[0].intent in _TASKS):
        return True
    still_open = Request.objects.filter(conversation_id=conversation.id, status__in=STILL_OPEN)
    return still_open.filter(kind__in=_REQUESTS).exists()


def attach(conversation: Conversation, file: bytes) -> Photo:
    digest = hashlib.sha256(file).hexdigest()
    if sent_before := _admit(conversation, digest):
        return sent_before
    with _one_at_a_time:
        data, (width, height) = _encoded_anew(file)
    with conversations.changing(conversation.id) as (locked, _):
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


def _encoded_anew(file: bytes) -> tuple[bytes, tuple[int, int]]:
    try:
        picture = _decoded(file)
    except Image.DecompressionBombError:
        raise Refused("too_large", "The photo has too many pixels.", 413) from None
    except (OSError, ValueError, SyntaxError):
        raise Refused("not_an_image", "The file is not a whole JPEG, PNG or WebP image.", 400) from None
    bare, encoded = Image.new("RGB", picture.size, "white"), io.BytesIO()
    bare.paste(picture, mask=picture)
    bare.save(encoded, "JPEG", quality=82)
    return encoded.getvalue(), bare.size


def _decoded(file: bytes) -> Image.Image:
    with Image.open(io.BytesIO(file), formats=_FORMATS) as image:
        if image.width * image.height > (MOST_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MOST_PIXELS):
            raise Image.DecompressionBombError
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), reducing_gap=1.0)
        return ImageOps.exif_transpose(image).convert("RGBA")


def response(photo: Photo) -> HttpResponse:
    return HttpResponse(bytes(photo.data), content_type="image/jpeg", headers={"Cache-Control": "private, no-store"})
