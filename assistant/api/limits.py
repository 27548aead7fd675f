"""Rate limits: per key, per client address where there is no key, and per shopper."""

from contextlib import suppress
from ipaddress import IPv6Network

from django.conf import settings
from django.http import HttpRequest
from django_ratelimit.core import get_usage
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from assistant.models import ApiKey
from common.admission import BODY_ADMITTED, is_marked


def limit(request: HttpRequest, group: str, who: str, rate: str) -> None:
    """Count one request, and raise `Throttled` past the rate."""
    if request.META.get("shopclerk.second_run") or is_marked(request, BODY_ADMITTED):
        return  # its first run was counted
    usage = get_usage(request, group=group, key=lambda group, request: who, rate=rate, increment=True)
    if usage and usage["should_limit"]:
        raise Throttled(wait=max(usage["time_left"], 1))


def client_address(request: HttpRequest) -> str:
    return network_address(str(request.META.get("REMOTE_ADDR", "")))


def network_address(host: str) -> str:
    """One IPv6 subscriber has a whole /64, so that counts as one address."""
    address = host.removeprefix("::ffff:")
    with suppress(ValueError):
        return str(IPv6Network((address, 64), strict=False).network_address) if ":" in address else address
    return address


class CallerThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        if isinstance(request.auth, ApiKey):
            limit(request._request, "key", str(request.auth.pk), settings.KEY_RATE)
        else:
            limit(request._request, "client", client_address(request._request), settings.CLIENT_RATE)
        return True
