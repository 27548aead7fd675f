"""HTTP to other people's servers, at addresses that an operator may have typed.

A name is resolved once, its addresses are checked, and the connection goes to one of those. No redirect is followed, an
answer has a limited size, and the timeout covers the whole call. A fault's text holds nothing that was sent or
received, so it is safe to log.
"""

import asyncio
import socket
import ssl
from collections.abc import AsyncIterator, Coroutine, Mapping
from functools import cache
from ipaddress import ip_address
from typing import Any

import httpx2
from django.utils.translation import gettext as _

from common.errors import NotSent, Temporary, Unavailable, Unusable
from common.outside import event_loop
from common.outside.ip_addresses import is_allowed, is_public

MOST_BYTES = 4 * 1024 * 1024


class Blocked(Unavailable):
    """The address is one that Shopclerk may not call. Nothing was sent."""


def request(
    method: str, url: str, timeout: float, *, headers: Mapping[str, str] | None = None, **content: Any
) -> httpx2.Response:
    """`content` is httpx's: `params`, `json`, `data` or `content`. Any status but a redirect is returned."""

    async def send() -> httpx2.Response:
        async with client(headers or {}, timeout) as http:
            return await http.request(method, url, **content)

    return run(send(), timeout)


def body_of(response: httpx2.Response) -> bytes:
    """The body of a success. A 429 or a 5xx is worth another try."""
    if response.is_success:
        return response.content
    fault = _("The server answered with status %s.") % response.status_code
    if response.status_code in (408, 429) or response.is_server_error:
        raise Temporary(fault)
    if response.status_code in (401, 403):
        raise Unavailable(fault)
    raise Unusable(fault)


def client(headers: Mapping[str, str], timeout: float) -> httpx2.AsyncClient:
    """Connecting gets less than the whole time, so that a host that is silent counts as never reached."""
    return httpx2.AsyncClient(
        transport=_Guarded(timeout * 0.8),
        headers={"User-Agent": "Shopclerk", "Accept-Encoding": "identity", **headers},
        timeout=None,
        trust_env=False,
    )


def run[T](work: Coroutine[Any, Any, T], timeout: float) -> T:
    """Wait for async work from a thread. Whatever goes wrong with the other server becomes an `Unavailable`."""
    try:
        return event_loop.run(work, timeout)
    except Exception as error:
        raise _fault(error) from None


def _fault(error: BaseException) -> Unavailable:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, Unavailable):
        return error
    if isinstance(error, TimeoutError):
        return Temporary(_("The server did not answer in time."))
    if isinstance(error, httpx2.TransportError):
        return Temporary(_("The connection was lost (%s).") % type(error).__name__)
    return Unavailable(_("The answer could not be read (%s).") % type(error).__name__)


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


class _Guarded(httpx2.AsyncBaseTransport):
    def __init__(self, connect_timeout: float) -> None:
        self._connect_timeout = connect_timeout
        self._inner = httpx2.AsyncHTTPTransport(verify=_tls())

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        addresses = await _checked_addresses(request.url, self._connect_timeout)
        response = await self._send(request, addresses)
        if response.headers.get("Content-Encoding", "identity") != "identity":  # it could unpack to any size
            await response.aclose()
            raise Unavailable(_("The answer is compressed, though it was asked not to be."))
        if 300 <= response.status_code < 400:
            await response.aclose()
            raise Unavailable(_("The server answered with a redirect, which is not followed. Give the final address."))
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _Limited(response.stream)
        return response

    async def _send(self, request: httpx2.Request, addresses: list[str]) -> httpx2.Response:
        # The Host header and the certificate are still those of the name.
        extensions = {
            "sni_hostname": request.url.raw_host.decode(),
            "timeout": {"connect": self._connect_timeout / len(addresses)},
        }
        for address in addresses:
            url = request.url.copy_with(host=address)
            pinned = httpx2.Request(
                request.method, url, headers=request.headers, stream=request.stream, extensions=extensions
            )
            try:
                return await self._inner.handle_async_request(pinned)
            except (httpx2.ConnectError, httpx2.ConnectTimeout):
                continue
        raise NotSent(_("No connection could be made: the server is down, or its certificate is not valid."))

    async def aclose(self) -> None:
        await self._inner.aclose()


async def _checked_addresses(url: httpx2.URL, timeout: float) -> list[str]:
    if url.scheme not in ("http", "https"):
        raise Blocked(_("The address must start with https://."))
    try:
        async with asyncio.timeout(timeout):
            found = await asyncio.get_running_loop().getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise NotSent(_("The server's name could not be resolved.")) from None
    addresses = list(dict.fromkeys(ip_address(entry[4][0]) for entry in found))
    allowed = [address for address in addresses if is_allowed(address)]
    if not allowed:
        raise Blocked(_("The address is on a private network that SHOPCLERK_PRIVATE_NETWORKS does not list."))
    if url.scheme == "http" and any(map(is_public, allowed)):
        raise Blocked(_("An address on the internet must start with https://."))
    return [str(address) for address in sorted(allowed, key=lambda address: address.version)[:3]]


class _Limited(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for part in self._stream:
            size += len(part)
            if size > MOST_BYTES:
                raise Unavailable(_("The answer is larger than %s MB.") % (MOST_BYTES // 1024 // 1024))
            yield part

    async def aclose(self) -> None:
        await self._stream.aclose()
