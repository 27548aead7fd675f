from django.conf import settings
from django.contrib import admin
from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerView

from assistant.api.errors import no_such_endpoint
from assistant.insights.metrics import metrics

_OPEN: dict[str, list[object]] = {"authentication_classes": [], "permission_classes": [], "throttle_classes": []}

handler500 = "config.error_page.server_error"
urlpatterns = [
    path("api/v1/", include("assistant.api.urls")),
    path("api/v1/widget/", include("assistant.widget.api")),
    path("api/v1/", include("assistant.tools.urls")),
    path("api/v1/", include("orders.urls")),
    path("api/v1/", include("assistant.inbox.api")),
    path("api/schema", SpectacularJSONAPIView.as_view(**_OPEN), name="schema"),
    path("api/docs", SpectacularSwaggerView.as_view(**_OPEN), name="api-docs"),
    re_path("^api/", no_such_endpoint),
    path("", include("assistant.widget.urls")),
    path("metrics", metrics),
    path("i18n/", include("django.conf.urls.i18n")),
    path("admin/studio/", include("assistant.studio.urls")),
    path("admin/releases/", include("assistant.releases.urls")),
    path("admin/inbox/", include("assistant.inbox.urls")),
    path("admin/insights/", include("assistant.insights.urls")),
    path("admin/privacy/", include("assistant.privacy.urls")),
    path("admin/connections/", include("assistant.connect.urls")),
    path("admin/", admin.site.urls),
]
if settings.DEMO:
    urlpatterns.append(path("", include("assistant.demo.urls")))
