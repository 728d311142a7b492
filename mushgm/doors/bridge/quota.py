"""Staying within the number of lines that a host takes from one connection."""

from attrs import define

_MARGIN = 0.9  # The host's clock and ours do not tick together.
_SLOWEST = 0.1  # lines a second


@define
class Quota:
    """Starts with the figures that both servers ship with. The relay reports the true ones."""

    burst: float = 100
    rate: float = 1
    _spent: float = 0
    _spent_at: float = 0

    def spend(self, now: float) -> None:
        self._spent, self._spent_at = self._owed(now) + 1, now

    def wait(self, now: float) -> float:
        """How long to gather lines before sending them as one.

        With a full allowance that is no time at all. It grows to the time that one line takes to
        earn back, so a busy game slows down smoothly and the allowance never runs out.
        """
        used = self._owed(now) / max(self.burst * _MARGIN - 1, 1)
        return used**3 / self._rate

    def _owed(self, now: float) -> float:
        return max(self._spent - (now - self._spent_at) * self._rate, 0)

    @property
    def _rate(self) -> float:
        return max(self.rate, _SLOWEST)
