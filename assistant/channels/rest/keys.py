"""API keys and their scopes."""

from typing import Any

from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from assistant.channels.rest.models import ApiKey
from common.cache.recent import Recent
from common.errors import Refused


@Recent
def _seen_lately() -> dict[str, ApiKey]:
    """Emptied every second, so a revoked key stops working that soon."""
    return {}


def key_for(authorization: str) -> ApiKey | None:
    scheme, _, secret = authorization.partition(" ")
    digest = ApiKey.digest_of(secret.strip())
    seen = _seen_lately()
    if scheme.lower() != "bearer":
        return None
    if digest not in seen and (key := ApiKey.objects.filter(digest=digest, revoked=False).first()):
        seen[digest] = key
    return seen.get(digest)


def require_scope(key: ApiKey, scope: str) -> None:
    if scope not in key.scopes:
        raise Refused("missing_scope", f"This key lacks the scope {scope}.", 403)


def customer_for(key: ApiKey, customer_id: str | None) -> str:
    """A key that is bound to one customer speaks for nobody else."""
    if key.customer_id and customer_id and customer_id != key.customer_id:
        raise Refused("wrong_customer", "This key serves another customer.", 403)
    return key.customer_id or customer_id or ""


def key_of(request: Request) -> ApiKey:
    key = request.auth
    if not isinstance(key, ApiKey):
        raise NotAuthenticated("Send an API key as: Authorization: Bearer <key>")
    return key


class KeyAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, ApiKey] | None:
        if not (header := request._request.META.get("HTTP_AUTHORIZATION")):
            return None
        if (key := key_for(header)) is None:
            raise AuthenticationFailed("That API key is unknown or revoked.")
        return None, key

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class HasScope(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        require_scope(key_of(request), scope_of(view, request._request.method or ""))
        return True


def scope_of(view: object, method: str) -> str:
    scope: str = getattr(view, "scopes", {}).get(method.upper()) or getattr(view, "scope", "")
    return scope
