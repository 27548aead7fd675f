"""The sites that may show a widget, spelt exactly as a browser spells an origin."""

import re
from urllib.parse import urlsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*")


def origin_of(address: str) -> str:
    """Takes "Shop.Example.com/cart" as people paste it. Raises `ValueError` for what is no site's address."""
    parts = urlsplit(address if "://" in address else f"https://{address}")
    host = (parts.hostname or "").encode("idna").decode()
    if parts.scheme not in _DEFAULT_PORTS or parts.username or not _HOST.fullmatch(host):
        raise ValueError(address)
    port = "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{host}{port}"
