from django.urls import path

from backoffice.inbox.pages import conversation, hours, queue, requests

app_name = "inbox"
urlpatterns = [
    path("", queue.queue, name="queue"),
    path("conversations/<slug:conversation_id>/", conversation.show, name="conversation"),
    path("conversations/<slug:conversation_id>/act/", conversation.act, name="act"),
    path("turns/<int:turn_id>/review/", conversation.review, name="review"),
    path("requests/", requests.lists, name="requests"),
    path("requests/<str:request_id>/", requests.one, name="request"),
    path("hours/", hours.edit, name="hours"),
]
