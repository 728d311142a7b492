"""Range classes, and the band in which a distance falls."""

from decimal import Decimal
from enum import Enum


class Band(Enum):
    """A band's value is its TN."""

    SHORT = 4
    MEDIUM = 5
    LONG = 6
    EXTREME = 9


# The upper limit of each band, which the band includes.
RANGE_CLASSES = {
    "lightpistol": (5, 15, 30, 50),
    "heavypistol": (5, 20, 40, 60),
    "shotgun": (10, 20, 50, 100),
    "smg": (10, 40, 80, 150),
    "assault": (50, 150, 350, 550),
    "sporting": (100, 250, 500, 750),
    "sniper": (150, 300, 700, 1000),
}


def band_at(range_class: str, metres: Decimal) -> Band | None:
    """Return None past extreme range."""
    limits = zip(Band, RANGE_CLASSES[range_class], strict=True)
    return next((band for band, limit in limits if metres <= limit), None)
