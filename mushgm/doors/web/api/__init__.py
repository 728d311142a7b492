"""The JSON API: another program posts what a player typed, and gets what to show to whom."""

from .health import Bridges
from .routes import Api

__all__ = ["Api", "Bridges"]
