"""Everything that the room can be told under the Shadowrun rules."""

from mushgm.plugin import Events, Kind, Wording


def _roll(text: str) -> Wording:
    return Wording(text, Kind.ROLL, shows_dice=True)


class Said(Events):
    TEST = _roll("{name} rolls {pool} vs TN {tn}")
    OPEN_TEST = _roll("{name} rolls {pool} in an open test")
    OPPOSED_TEST = _roll("{name} rolls an opposed test")
    FALL = _roll("{name} falls {metres} m. Base damage {damage}")
    JUMP = _roll("{name} jumps{manner}. Athletics {result}")
    SNEAK = _roll("{name} sneaks. Stealth {result}")
    SPOT = _roll("{name} looks for {hider} at {where}")
    AMBUSH = _roll("{opening}")
    MOVE = Wording("{name} moves: {steps}", shows_dice=True, tagged=False)
    TERRAIN = "Terrain: {terrain} ranges ({bands} m)."
    REVEALED = "{name} is revealed: Stealth no longer counts."
    REVEALED_TO_ALL = "{name} is revealed to all: no roll is needed to spot them."
    CLEARED = "{name} starts afresh, and may roll Stealth again."


def _row(text: str) -> Wording:
    return Wording(text, Kind.ROLL)


class Rows(Events):
    """The telling part of each row that goes with a roll, so that a pose cannot pass for one."""

    SUCCESSES = _row("= {successes:d} successes")
    FUMBLE = _row("{face:d} = FUMBLE")
    HIGHEST = _row("= highest {face:d}")
    NET = _row("Net {net:+d}: {outcome}")
    DISTANCE = _row("= {metres:g} m long")
    TARGET = _row("TN {tn:d} ({band} {base:d}, stealth {others}")
    AMBUSH = _row("ambushes {defenders} (noticed {successes:d}: {effect}")
    MEETING = _row("{attackers} meets {defenders} (chance: no free action)")
    SURPRISED = _row("{name} cannot act against {others}")
    UNSURPRISED = _row("Nobody is surprised")
