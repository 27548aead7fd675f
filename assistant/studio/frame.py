"""What every page of the studio shares: who may use it, and the bar that says what is not yet published."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from assistant.catalogue import CATALOGUE
from common.admin_pages import View, admin_page, render_page
from workflows import draft
from workflows.content import Content
from workflows.models import Live
from workflows.snapshot import Snapshot


def studio_page(to_see: str = "workflows.view_edit", to_post: str = "workflows.change_edit") -> Callable[[View], View]:
    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: str) -> HttpResponseBase:
            if request.method == "POST" and not request.user.has_perm(to_post):
                raise PermissionDenied
            return view(request, **arguments)

        return admin_page(to_see)(guarded)

    return guard


def show(request: HttpRequest, template: str, title: object, **context: Any) -> HttpResponse:
    live = Live.objects.get()
    is_held = not live.policy_is_the_shops and not settings.DEMO
    frame = {"unpublished": len(draft.unpublished()), "live": live, "widget_is_held": is_held}
    return render_page(request, f"studio/{template}.html", title, **frame, **context)


def posted(request: HttpRequest) -> Any:
    """The data for a form: None leaves it unbound."""
    return request.POST if request.method == "POST" else None


def saved(request: HttpRequest, url: str) -> HttpResponse:
    messages.success(request, _("Saved in the draft. Shoppers get it once it is published."))
    return redirect(url)


def gone(request: HttpRequest, url_name: str, *arguments: str) -> HttpResponse:
    messages.warning(request, _("That is not in the draft. It may have been removed."))
    return redirect(url_name, *arguments)


def compiled(content: Content) -> Snapshot:
    return Snapshot(content, CATALOGUE, timezone.get_default_timezone())
