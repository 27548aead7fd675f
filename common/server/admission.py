"""Where a body may be large, the server runs the view twice: before it reads the body, and then with it."""

from http import HTTPStatus

from django.http import HttpRequest

from common.errors import Refused

# Marks in the ASGI scope, for the first run and for the second.
BODY_UNREAD = "shopclerk.body_unread"
BODY_ADMITTED = "shopclerk.body_admitted"
BODY_LARGE = "shopclerk.body_large"  # in both, if it may be over the limit of an ordinary body
# In the environ, of a request that is run again and must not count against a rate twice.
SECOND_RUN = "shopclerk.second_run"


def is_marked(request: HttpRequest, mark: str) -> bool:
    return mark in request.META.get("asgi.scope", ())


def admit_body(request: HttpRequest) -> None:
    """The caller has passed every check that needs no body. This ends the first run."""
    if is_marked(request, BODY_UNREAD):
        raise Refused("continue", "The body is wanted.", HTTPStatus.CONTINUE)
