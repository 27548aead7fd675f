"""Pages of the admin that are not a model's list or form."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse

type View = Callable[..., HttpResponseBase]


def admin_page(*permissions: str, to_post: str = "") -> Callable[[View], View]:
    """Only for signed-in staff who have all the permissions. A POST also takes `to_post`."""

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            require(request, *permissions)
            if to_post and request.method == "POST":
                require(request, to_post)
            return view(request, **arguments)

        return admin.site.admin_view(guarded)

    return guard


def require(request: HttpRequest, *permissions: str) -> None:
    if not request.user.has_perms(permissions):
        raise PermissionDenied


def posted(request: HttpRequest) -> Any:
    """The data for a form: None leaves it unbound."""
    return request.POST if request.method == "POST" else None


def render_page(request: HttpRequest, template: str, title: object, **context: Any) -> TemplateResponse:
    """The template extends "admin/page.html"."""
    return TemplateResponse(request, template, {**admin.site.each_context(request), "title": title, **context})
