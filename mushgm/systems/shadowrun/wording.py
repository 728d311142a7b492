"""How rolls read. Each shows every die and every part of its TN."""

from collections.abc import Mapping
from decimal import Decimal

from mushgm.plugin import Kind, Line, counted
from mushgm.rules.shadowrun.damage import Level, Track
from mushgm.rules.shadowrun.falling import Fall
from mushgm.rules.shadowrun.pools import Roll, Target
from mushgm.rules.shadowrun.stealth import Sneak


def report(first: str, *details: str) -> Line:
    """A private answer, laid out as a result is."""
    return Line(Kind.NOTE, "\n  ".join((first, *details)), hang=4)


def metres_text(metres: Decimal) -> str:
    return f"{metres.normalize():f} m"


def successes_text(successes: int) -> str:
    return counted(successes, "success", "successes")


def values_text(words: Mapping[str, int]) -> str:
    return ", ".join(f"{word} {value:+}" for word, value in words.items())


def net_text(net: int) -> str:
    return f"Net {net:+}" if net else "Net 0"


def target_text(target: Target) -> str:
    """Such as `TN 0 raised to 2 (short 4, obvious -4)`."""
    raised = f"{target.total} raised to " if target.total < target.tn else ""
    parts = [f"{target.base_name} {target.base}"]
    parts += [f"{modifier.name} {modifier.value:+}" for modifier in target.modifiers]
    workings = "" if target == Target(target.base) else f" ({', '.join(parts)})"
    return f"TN {raised}{target.tn}{workings}"


def dice_text(roll: Roll, *, open_test: bool = False, may_fumble: bool = True) -> str:
    result = f"highest {roll.highest}" if open_test else successes_text(roll.successes)
    totals = " ".join(map(str, roll.totals)) or "no dice"
    return f"{totals} = {'FUMBLE' if may_fumble and roll.fumbled else result}"


def rated_text(rating: str, roll: Roll, *, may_fumble: bool = True) -> str:
    """Such as `Body 3 vs TN 4: 1 4 7 = 2 successes`."""
    dice = dice_text(roll, may_fumble=may_fumble)
    return f"{rating} {len(roll.totals)} vs {target_text(roll.target)}: {dice}"


def level_text(level: Level) -> str:
    return level.name.title() if level else "none"


def base_damage_text(fall: Fall) -> str:
    why = f" (Moderate, {fall.surface.name} {fall.surface.value:+})" if fall.surface else ""
    return f"Base damage {level_text(fall.level)}{why if fall.track else ' (by the book)'}"


def wound_text(level: Level, track: Track | None) -> str:
    if level is Level.NONE:
        return "no damage"
    return f"{level_text(level)} {track.value}" if track else level_text(level)


def sneak_text(sneak: Sneak) -> str:
    stealth = sneak.stealth
    if sneak.book:
        return f"Stealth {len(stealth.totals)}, by the book: {dice_text(stealth, open_test=True)}"
    if sneak.athletics is None:
        return rated_text("Stealth", stealth)
    rolls = (rated_text("Stealth", stealth), rated_text("Athletics", sneak.athletics))
    return "\n  ".join((*rolls, f"Together = {successes_text(sneak.score)}"))
