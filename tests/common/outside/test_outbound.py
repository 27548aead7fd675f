"""The guard on outgoing calls. Connections go only to the tests' own servers; other ranges are checked as values."""

import datetime
import gzip
import itertools
import socket
import ssl
import time
from ipaddress import IPv6Address, ip_address, ip_network

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from hypothesis import given
from hypothesis import strategies as st

from common.errors import NotSent, Temporary, Unavailable
from common.outside import outbound
from common.outside.ip_addresses import is_allowed, is_public
from tests.support.outside import Reply

NOT_PUBLIC = """0.0.0.0 10.1.2.3 100.64.0.1 100.100.100.200 127.0.0.2 168.63.129.16 169.254.169.254 172.16.0.1
    192.168.1.1 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 ::a00:1 fc00::1 fd00:ec2::254 fe80::1 fec0::1 ff02::1
    2002:a00:1:: 2001::1 64:ff9b:1::1"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_special_ranges_are_not_allowed(address):
    assert not is_allowed(ip_address(address))


def test_the_environment_allows_only_what_it_lists(settings):
    settings.PRIVATE_NETWORKS = [ip_network("10.1.0.0/16")]
    assert all(
        is_allowed(ip_address(each)) for each in ("10.1.2.3", "::ffff:10.1.2.3", "93.184.216.34", "2606:4700::1")
    )
    assert not is_allowed(ip_address("10.2.0.1"))


@given(st.ip_addresses(v=4), st.sampled_from(["::ffff:", "64:ff9b::"]))
def test_an_address_inside_an_ipv6_one_counts_as_itself(address, prefix):
    assert is_public(IPv6Address(f"{prefix}{address}")) == is_public(address)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
def test_loopback_is_blocked_by_default_however_it_is_written(settings, stand_in, host):
    settings.PRIVATE_NETWORKS, server = [], stand_in()
    with pytest.raises(outbound.Blocked, match="SHOPCLERK_PRIVATE_NETWORKS"):
        outbound.request("GET", f"http://{host}:{server.port}/", 5)
    assert server.calls == []


def test_plain_http_is_refused_for_an_address_that_counts_as_public(stand_in, monkeypatch):
    monkeypatch.setattr(outbound, "is_public", lambda address: True)
    server = stand_in()
    with pytest.raises(outbound.Blocked, match="https"):
        outbound.request("GET", server.url, 5)
    assert server.calls == []


@pytest.fixture
def lookups(monkeypatch):
    """Every name resolves to loopback."""
    asked, resolve = [], socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *more: asked.append(host) or resolve("127.0.0.1", *more))
    return asked


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    """A server's TLS settings for orders.test, which the client trusts."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=orders.test"), datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    signed = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("orders.test")]), False)
    pem, file = serialization.Encoding.PEM, tmp_path / "server.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(secret + signed.sign(key, hashes.SHA256()).public_bytes(pem))
    server, client = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    server.load_cert_chain(file)
    client.load_verify_locations(file)
    monkeypatch.setattr(outbound, "_tls", lambda: client)
    return server


def test_a_name_is_resolved_once_and_its_certificate_is_checked(stand_in, certificate, lookups):
    server = stand_in(tls=certificate)
    lookups.clear()
    assert outbound.request("GET", f"https://orders.test:{server.port}/", 5).is_success
    assert (lookups, server.calls[0].headers["host"]) == ([b"orders.test"], f"orders.test:{server.port}")
    with pytest.raises(NotSent):
        outbound.request("GET", f"https://other.test:{server.port}/", 5)
    assert len(server.calls) == 1


def test_a_redirect_is_not_followed(stand_in):
    elsewhere = stand_in()
    server = stand_in(lambda call: Reply(status=307, headers={"Location": elsewhere.url}))
    with pytest.raises(Unavailable, match="redirect"):
        outbound.request("POST", server.url, 5)
    assert elsewhere.calls == []


def test_an_endless_or_packed_answer_is_refused(stand_in):
    with pytest.raises(Unavailable, match="larger than 4 MB"):
        outbound.request("GET", stand_in(lambda call: Reply(itertools.repeat(b"x" * 65536))).url, 20)
    packed = stand_in(lambda call: Reply(gzip.compress(b"{}"), headers={"Content-Encoding": "gzip"}))
    with pytest.raises(Unavailable, match="compressed"):
        outbound.request("GET", packed.url, 5)


def test_the_timeout_covers_an_answer_that_drips(stand_in):
    server = stand_in(lambda call: Reply(time.sleep(0.02) or b" " for _ in range(1000)))
    with pytest.raises(Temporary, match="in time"):
        outbound.request("GET", server.url, 2)  # time to connect on a busy machine; the answer drips for 20 s


def test_a_fault_does_not_quote_a_header(stand_in):
    with pytest.raises(Unavailable) as caught:
        outbound.request("GET", stand_in().url, 5, headers={"Authorization": "Bearer two\nlines"})
    assert "lines" not in str(caught.value)
