"""What every page of the studio shares: who may use it, and the bar that says what is not yet published."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from assistant.pipeline import release
from backoffice.admin_pages import admin_page, render_page
from workflows import draft
from workflows.models import Live

studio_page = admin_page("workflows.view_edit", to_post="workflows.change_edit")


def show(request: HttpRequest, template: str, title: object, **context: Any) -> HttpResponse:
    live = Live.objects.get()
    is_held = release.awaits_policy(live)
    frame = {"unpublished": len(draft.unpublished()), "live": live, "widget_is_held": is_held}
    return render_page(request, f"studio/{template}.html", title, **frame, **context)


def saved(request: HttpRequest, url: str) -> HttpResponse:
    messages.success(request, _("Saved in the draft. Shoppers get it once it is published."))
    return redirect(url)


def gone(request: HttpRequest, url_name: str, *arguments: str) -> HttpResponse:
    messages.warning(request, _("That is not in the draft. It may have been removed."))
    return redirect(url_name, *arguments)
