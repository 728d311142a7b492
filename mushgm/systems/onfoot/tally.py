"""What the on-foot events add to +scene/summary."""

from collections.abc import Iterator

from mushgm.plugin import Event

from .events import Said

# An event's values, and the heading under which each credits whoever did it.
_HEADINGS = {"more_rolls": "Rolls", "score": "Successes", "hits": "Hits taken", "healed": "Heals"}


def tally(event: Event) -> Iterator[tuple[str, str, int | str]]:
    kind, values = event.type.removeprefix("onfoot."), event.values
    if kind in (Said.OVERCOME.type, Said.BEATEN.type):
        yield from ((person, "Finished", values["name"]) for person in event.whom)
    elif kind == Said.DEFENCES.type:
        yield from ((person, _HEADINGS["hits"], 1) for person in event.whom)
    else:
        # A correction is the GM's deed, and takes back what the player was credited with.
        credited = event.whom if kind == Said.GIVEN_BACK.type else event.who
        for value, heading in _HEADINGS.items():
            if values.get(value):
                yield credited[0], heading, values[value]
