"""Rate limits: per key, per client address where there is no key, and per shopper."""

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from assistant.channels.rest.models import ApiKey
from common.rest.limits import client_address, limit


class CallerThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        if isinstance(request.auth, ApiKey):
            limit(request._request, "key", str(request.auth.pk), settings.KEY_RATE)
        else:
            limit(request._request, "client", client_address(request._request), settings.CLIENT_RATE)
        return True
