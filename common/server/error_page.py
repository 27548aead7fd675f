"""What a page answers when it fails."""

import sys

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views import defaults

from common import disk


def server_error(request: HttpRequest) -> HttpResponse:
    if not disk.is_full(sys.exception()):
        return defaults.server_error(request)
    text = _("The server's disk is full or takes no writes, so this was not saved. Make room, and send it again.")
    return HttpResponse(text, content_type="text/plain; charset=utf-8", status=503, headers={"Retry-After": "60"})
