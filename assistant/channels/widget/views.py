"""The chat's own page, in a frame or by itself, and photos for staff."""

from functools import lru_cache
from uuid import UUID

from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from assistant.catalogue import CATALOGUE
from assistant.channels.shapes import MAX_MESSAGE
from assistant.channels.widget import photos
from assistant.channels.widget.models import Photo, Widget, widgets_by_key
from assistant.pipeline import release
from languages import CODES, DECLARATIONS
from workflows.facts import Phrase
from workflows.snapshot import Snapshot

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors "
)
_SEES_PHOTOS = ("assistant.view_ticket", "assistant.view_conversation", "orders.view_request")


@lru_cache(maxsize=1)
def _words(snapshot: Snapshot) -> dict[str, dict[str, str]]:
    keys = [key for key, reply in CATALOGUE.replies.items() if reply.group == "widget"]
    return {
        language: {key.removeprefix("widget."): snapshot.write(Phrase(key), language).text for key in keys}
        for language in CODES
    }


def _chat(request: HttpRequest, widget: Widget, origins: list[str]) -> HttpResponse:
    snapshot = release.live()[1].snapshot
    setup = {
        "widget": widget.key,
        "origins": origins,
        "title": widget.title or snapshot.content.policy.shop_name,
        "colour": widget.colour,
        "words": _words(snapshot),
        "tags": {code: declaration.tag for code, declaration in DECLARATIONS.items()},
        "photoBytes": settings.MAX_PHOTO_BYTES,
    }
    response = render(request, "widget/chat.html", {"setup": setup, "longest": MAX_MESSAGE})
    response["Content-Security-Policy"] = _POLICY + (" ".join(origins) or "'none'")
    response["Cache-Control"] = "no-cache"
    return response


@require_safe
@xframe_options_exempt
def frame(request: HttpRequest, key: str) -> HttpResponse:
    if (widget := widgets_by_key().get(key)) is None:
        raise Http404
    return _chat(request, widget, widget.origins)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    """Where `link_back` leads. It borrows the look of the shop's first widget."""
    return _chat(request, next(iter(widgets_by_key().values()), Widget()), [])


@admin.site.admin_view
def photo(request: HttpRequest, photo_id: UUID) -> HttpResponse:
    if not any(request.user.has_perm(permission) for permission in _SEES_PHOTOS):
        raise PermissionDenied
    return photos.response(get_object_or_404(Photo, id=photo_id))
