from django.urls import path

from assistant.channels.widget import views

app_name = "widget"
urlpatterns = [
    path("widget/chat", views.page, name="page"),
    path("widget/frame/<slug:key>", views.frame, name="frame"),
    path("admin/photos/<uuid:photo_id>", views.photo, name="photo"),
]
