from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _

from common.admin_pages import admin_page, render_page


@admin_page("assistant.view_ticket")
def _page(request: HttpRequest, conversation_id: str = "") -> HttpResponse:
    return render_page(request, "admin/page.html", _("Inbox"))


app_name = "inbox"
urlpatterns = [
    path("", _page, name="queue"),
    path("conversations/<slug:conversation_id>/", _page, name="conversation"),
    path("requests/", _page, name="requests"),
    path("requests/<str:conversation_id>/", _page, name="request"),
    path("hours/", _page, name="hours"),
]
