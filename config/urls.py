from django.conf import settings
from django.contrib import admin
from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerView

from backoffice.insights.metrics import metrics
from common.rest.errors import no_such_endpoint

_OPEN: dict[str, list[object]] = {"authentication_classes": [], "permission_classes": [], "throttle_classes": []}

handler500 = "common.server.error_page.server_error"
urlpatterns = [
    path("api/v1/", include("assistant.channels.rest.urls")),
    path("api/v1/widget/", include("assistant.channels.widget.api")),
    path("api/v1/", include("assistant.tools.urls")),
    path("api/v1/", include("orders.api.urls")),
    path("api/v1/", include("backoffice.inbox.api")),
    path("api/schema", SpectacularJSONAPIView.as_view(**_OPEN), name="schema"),
    path("api/docs", SpectacularSwaggerView.as_view(**_OPEN), name="api-docs"),
    re_path("^api/", no_such_endpoint),
    path("", include("assistant.channels.widget.urls")),
    path("metrics", metrics),
    path("i18n/", include("django.conf.urls.i18n")),
    path("admin/studio/", include("backoffice.studio.urls")),
    path("admin/releases/", include("backoffice.review.urls")),
    path("admin/inbox/", include("backoffice.inbox.urls")),
    path("admin/insights/", include("backoffice.insights.urls")),
    path("admin/privacy/", include("backoffice.privacy.urls")),
    path("admin/connections/", include("backoffice.connections.urls")),
    path("admin/", admin.site.urls),
]
if settings.DEMO:
    urlpatterns.append(path("", include("demo.urls")))
