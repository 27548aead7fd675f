"""The small HTTP protocol of docs/order-service.md."""

import json
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from common.errors import Unavailable
from common.outside import outbound
from orders.sources.service.backends.native import NativeBackend
from orders.sources.service.operations import CHANGES, Values


class HttpBackend(NativeBackend):
    def __init__(self, url: str, headers: Mapping[str, str]) -> None:
        self._url = url.rstrip("/")
        self._headers = {"Accept": "application/json", **headers}

    def ask(self, operation: str, values: Values, timeout: float) -> Any:
        if operation in CHANGES:
            headers = self._headers | {"Idempotency-Key": values["id"]}
            response = outbound.request("POST", f"{self._url}/changes", timeout, headers=headers, json=values)
        else:
            query = {"sku": values["skus"]} if operation == "products" else values
            response = outbound.request("GET", f"{self._url}/{operation}", timeout, headers=self._headers, params=query)
        try:
            return json.loads(outbound.body_of(response))
        except (ValueError, RecursionError):
            raise Unavailable(_("The answer is not JSON.")) from None
