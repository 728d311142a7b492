"""How fast and how often. Time is an argument, in seconds, and a limit of 0 is no limit."""

import ipaddress
from collections import OrderedDict

_MOST_ADDRESSES = 10_000


class Pace:
    """Allows a burst, then a steady rate."""

    __slots__ = ("_burst", "_paid_until", "_rate")

    def __init__(self, per_second: int, burst: int) -> None:
        self._rate = per_second if burst else 0
        self._burst = burst
        self._paid_until = 0.0

    def spend(self, commands: float, now: float) -> float:
        """Count the commands, and return how long the next one must wait."""
        if not self._rate:
            return 0.0
        self._paid_until = max(self._paid_until, now) + commands / self._rate
        return max(0.0, self._paid_until - now - (self._burst - 1) / self._rate)


class Quota:
    """Allows each address so many of something in any period."""

    def __init__(self, limit: int, seconds: float) -> None:
        self.limit = limit
        self._seconds = seconds
        self._times: OrderedDict[str, list[float]] = OrderedDict()

    def wait(self, address: str, now: float) -> float:
        """Return how long until the address may have another."""
        times = self._times.get(address, [])
        if not self.limit or len(times) < self.limit:
            return 0.0
        return max(0.0, times[0] + self._seconds - now)

    def count(self, address: str, now: float) -> None:
        if self.limit:
            self._times[address] = [*self._times.pop(address, []), now][-self.limit :]
            if len(self._times) > _MOST_ADDRESSES:
                self._times.popitem(last=False)


def address_of(host: str) -> str:
    """Return what limits are counted by. One IPv6 household has a whole /64 to call from."""
    if ":" not in host:
        return host
    address = ipaddress.IPv6Address(host)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
