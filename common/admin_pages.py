"""Pages of the admin that are not a model's list or form."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse

type View = Callable[..., HttpResponseBase]


def admin_page(permission: str) -> Callable[[View], View]:
    """Only for signed-in staff who have the permission."""

    def guard(view: Any) -> View:
        guarded: View = permission_required(permission, raise_exception=True)(view)
        return admin.site.admin_view(guarded)

    return guard


def render_page(request: HttpRequest, template: str, title: object, **context: Any) -> TemplateResponse:
    """The template extends "admin/page.html"."""
    return TemplateResponse(request, template, {**admin.site.each_context(request), "title": title, **context})
