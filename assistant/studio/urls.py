from django.urls import path
from django.views.generic import RedirectView

app_name = "studio"
_soon = RedirectView.as_view(url="/admin/")
urlpatterns = [
    *(
        path(f"{name}/", _soon, name=name)
        for name in "policy brake replies rules faqs intents prompts queue diagram".split()
    ),
    path("replies/<str:key>/", _soon, name="reply"),
    path("rules/<str:key>/", _soon, name="decision"),
    path("rules/<str:key>/rule/<str:rule_id>/", _soon, name="rule"),
    path("faqs/<str:key>/", _soon, name="faq"),
    path("intents/<str:key>/", _soon, name="intent"),
]
