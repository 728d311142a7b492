"""The address that a caller is counted by, even behind a proxy."""

import ipaddress
from collections.abc import Sequence

from mushgm.settings import Network


def address_of(host: str) -> str:
    """Return what limits are counted by. One IPv6 household has a whole /64 to call from."""
    if ":" not in host:
        return host
    address = ipaddress.IPv6Address(host)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def caller_behind(peer: str, forwarded_for: str, proxies: Sequence[Network]) -> str:
    """The address of whoever called through trusted proxies, by their X-Forwarded-For.

    Each proxy adds its caller at the right. What stands further left is that caller's own claim.
    """
    hops, caller = forwarded_for.split(","), peer
    while hops and _is_among(caller, proxies):
        try:
            caller = str(ipaddress.ip_address(hops.pop().strip()))
        except ValueError:
            break
    return address_of(caller)


def _is_among(host: str, networks: Sequence[Network]) -> bool:
    address = ipaddress.ip_address(host)
    unwrapped = getattr(address, "ipv4_mapped", None) or address
    return any(unwrapped in network for network in networks)
