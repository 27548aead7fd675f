from django.urls import path
from django.views.generic import RedirectView

app_name = "releases"
_home = RedirectView.as_view(pattern_name="admin:index")
urlpatterns = [
    path("review/", _home, name="review"),
    path("history/", _home, name="history"),
    path("playground/", _home, name="playground"),
    path("told/", _home, name="told"),
    path("scenarios/from/<str:conversation_id>/", _home, name="scenario_from_conversation"),
]
