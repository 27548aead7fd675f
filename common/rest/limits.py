"""Counting requests against a rate, and whose they are."""

from contextlib import suppress
from ipaddress import IPv6Network

from django.http import HttpRequest
from django_ratelimit.core import get_usage
from rest_framework.exceptions import Throttled

from common.server.admission import BODY_ADMITTED, SECOND_RUN, is_marked


def limit(request: HttpRequest, group: str, who: str, rate: str) -> None:
    """Count one request, and raise `Throttled` past the rate."""
    if request.META.get(SECOND_RUN) or is_marked(request, BODY_ADMITTED):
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
