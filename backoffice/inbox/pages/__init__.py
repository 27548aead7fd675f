"""The inbox's pages in the admin."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from backoffice.admin_pages import render_page


def render_live(request: HttpRequest, template: str, title: object, **context: Any) -> HttpResponse:
    """A page that static/inbox/live.js keeps fresh. It fetches the page again, without the admin around it."""
    if "X-Live" in request.headers:
        return TemplateResponse(request, template, {"frame": "inbox/bare.html", **context})
    return render_page(request, template, title, frame="inbox/page.html", **context)
