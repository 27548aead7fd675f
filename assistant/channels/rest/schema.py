"""What the OpenAPI schema says of every endpoint: its key, its scope and its errors."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse

from assistant.channels.rest.keys import KeyAuthentication, scope_of
from common.rest.errors import Error


class KeyScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = KeyAuthentication
    name = "key"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class Schema(AutoSchema):
    def get_description(self) -> str:  # type: ignore[override]
        scope = scope_of(self.view, self.method)
        return "\n\n".join(filter(None, (super().get_description(), scope and f"Scope: `{scope}`.")))

    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        error = OpenApiResponse(Error, "An error, with a stable `code`.")
        errors = {status: self._get_response_for_code(error, status) for status in ("4XX", "503")}  # type: ignore[no-untyped-call]
        return {**super()._get_response_bodies(direction), **errors}
