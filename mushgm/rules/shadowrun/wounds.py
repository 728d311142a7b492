"""The two tracks of boxes, and what they do to a character."""

from enum import Enum

import attrs

from mushgm.rules.shadowrun.damage import Level, Track
from mushgm.rules.shadowrun.pools import Modifier

TRACK_BOXES = 10
_LEVEL_OF = [max(each for each in Level if each.boxes <= n) for n in range(TRACK_BOXES + 1)]


class Status(Enum):
    CONSCIOUS = "conscious"
    UNCONSCIOUS = "unconscious"
    DYING = "dying"
    STABLE = "stable"  # No longer dying, and still out.
    DEAD = "dead"


@attrs.frozen
class Health:
    """Stored, in a `Condition`."""

    stun: int = 0
    physical: int = 0  # Past the end of the track, this is overflow.
    prone: bool = False
    stable: bool = False
    turns_dying: int = 0  # Since the last box was lost.

    @property
    def overflow(self) -> int:
        return max(0, self.physical - TRACK_BOXES)

    @property
    def conscious(self) -> bool:
        return max(self.stun, self.physical) < TRACK_BOXES

    @property
    def penalty(self) -> int:
        """Added to TNs and taken from initiative."""
        return sum(min(self.level(track), Level.SERIOUS) for track in (Track.STUN, Track.PHYSICAL))

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return (Modifier("wounds", self.penalty),) if self.penalty else ()

    def boxes(self, track: Track) -> int:
        return self.stun if track is Track.STUN else self.physical

    def level(self, track: Track) -> Level:
        return _LEVEL_OF[min(self.boxes(track), TRACK_BOXES)]

    def status(self, body: int) -> Status:
        if self.overflow > body:
            return Status.DEAD
        if self.physical >= TRACK_BOXES:
            return Status.STABLE if self.stable else Status.DYING
        return Status.CONSCIOUS if self.conscious else Status.UNCONSCIOUS

    def hurt(self, boxes: int, track: Track) -> "Health":
        """Stun that its track cannot hold becomes physical."""
        stun = min(TRACK_BOXES, self.stun + boxes) if track is Track.STUN else self.stun
        physical = self.physical + boxes - (stun - self.stun)
        stable = self.stable and physical == self.physical
        after = attrs.evolve(self, stun=stun, physical=physical, stable=stable)
        return attrs.evolve(after, prone=self.prone or not after.conscious)

    def healed(self, boxes: int, track: Track) -> "Health":
        left = max(0, self.boxes(track) - boxes)
        if track is Track.STUN:
            return attrs.evolve(self, stun=left)
        if left < TRACK_BOXES:
            return Health(self.stun, left, self.prone)
        return attrs.evolve(self, physical=left)

    def after_a_turn(self, body: int) -> "Health":
        """The dying lose a box every Body turns."""
        if self.status(body) is not Status.DYING:
            return self
        if self.turns_dying + 1 < body:
            return attrs.evolve(self, turns_dying=self.turns_dying + 1)
        return attrs.evolve(self, physical=self.physical + 1, turns_dying=0)
