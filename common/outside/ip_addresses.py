"""Which network addresses Shopclerk may call. Nothing here opens a connection."""

from ipaddress import IPv4Address, IPv6Address, ip_network

from django.conf import settings

type Address = IPv4Address | IPv6Address

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
_AZURE_PLATFORM = IPv4Address("168.63.129.16")  # public by number, but it answers only from inside a virtual machine


def is_allowed(address: Address) -> bool:
    return is_public(address) or any(_unwrapped(address) in network for network in settings.PRIVATE_NETWORKS)


def is_public(address: Address) -> bool:
    address = _unwrapped(address)
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    if address.is_multicast or address == _AZURE_PLATFORM:
        return False
    return address.is_global


def _unwrapped(address: Address) -> Address:
    """Some IPv6 addresses lead to the IPv4 address inside them."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address
