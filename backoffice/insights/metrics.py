"""/metrics, behind a key."""

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from assistant.channels.rest.keys import key_for
from common.rest.errors import error_response


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    key = key_for(request.headers.get("Authorization", ""))
    if key is None:
        return error_response(401, "unauthenticated", "Send an API key as: Authorization: Bearer <key>")
    if "metrics" not in key.scopes:
        return error_response(403, "missing_scope", "This key lacks the scope metrics.")
    from backoffice.insights import prometheus  # so that only a process that is asked pays for the import

    with translation.override("en"):
        return prometheus.response()
