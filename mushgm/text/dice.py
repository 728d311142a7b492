"""Words for dice: why a roll was refused, the faces that fell, and chances."""

from fractions import Fraction

from mushgm.rules.dice import notation
from mushgm.rules.dice.notation import BadNotation, Expression, Fault, Pool
from mushgm.rules.dice.rolling import Rolled

MAX_FACES_SHOWN = 30
_MAX_QUOTED = 30

_CAUSE_AND_EXAMPLE = {
    Fault.UNREADABLE: ("{part} is not part of a roll.", "2d6+4"),
    Fault.UNFINISHED: ("A number is missing after {part}.", "2d6+4"),
    Fault.NO_DICE: ("A roll needs at least one die.", "2d6+4"),
    Fault.LENGTH: (f"A roll is at most {notation.MAX_LENGTH} characters long.", "2d6+4"),
    Fault.TERMS: (f"A roll adds up at most {notation.MAX_TERMS} parts.", "2d6+1d4-1"),
    Fault.REPEATS: (f"A roll can be made 1 to {notation.MAX_REPEATS} times.", "3#2d6+2"),
    Fault.NUMBER: (f"A number in a roll is at most {notation.MAX_NUMBER}.", "2d6+4"),
    Fault.SIDES: (f"A die has 1 to {notation.MAX_SIDES} sides.", "1d100"),
    Fault.DICE: (f"A roll has at most {notation.MAX_DICE} dice, counting repeats.", "20d6"),
    Fault.EXPLODING_DICE: (
        f"A roll has at most {notation.MAX_EXPLODING_DICE} exploding dice, counting repeats.",
        "3d6!",
    ),
    Fault.CANNOT_EXPLODE: ("Fate dice and one-sided dice cannot explode.", "3d6!"),
    Fault.KEEP: ("{part} must keep at least one die, and no more than it rolls.", "4d6kh3"),
    Fault.THRESHOLD: (
        "The number after >= must be a face of the die; to judge a total, use vs.",
        "5d10>=7, or +roll 2d6 vs 7",
    ),
    Fault.COMPARISON: (
        "Only >= counts successes, straight after the dice; to judge a total, use vs.",
        "5d10>=7, or +roll 2d6+4 vs 8",
    ),
}


def explain(error: BadNotation, command: str = "+roll") -> str:
    """One ASCII line with the cause and a correct example."""
    cause, example = _CAUSE_AND_EXAMPLE[error.fault]
    if not (error.part.isascii() and error.part.isprintable()):
        cause = "A roll is written in plain letters and the digits 0 to 9."
    part = error.part if len(error.part) <= _MAX_QUOTED else error.part[:_MAX_QUOTED] + "..."
    if error.fault is Fault.UNREADABLE and command == "+roll":
        example += ", or +roll 2d6+4=your note"
    return cause.format(part=f'"{part}"') + f" Example: +roll {example}".replace("+roll", command)


def show_faces(expression: Expression, rolled: Rolled) -> str:
    """Such as `5 1 (1), 6! 2`: commas part the pools, and dropped dice are in parentheses."""
    first, *others = expression.pools
    if not (
        others or first.fate or first.explodes or rolled.dropped or first.count > MAX_FACES_SHOWN
    ):
        return " ".join(map(str, rolled.faces))  # Nearly every roll.
    pools = []
    start = 0
    for pool, end in zip(expression.pools, rolled.ends, strict=True):
        if places := range(start, min(end, MAX_FACES_SHOWN)):
            faces = [_face(pool, rolled.faces[place], place in rolled.dropped) for place in places]
            pools.append(" ".join(faces))
        start = end
    unshown = len(rolled.faces) - MAX_FACES_SHOWN
    return ", ".join(pools) + (f" and {unshown} more" if unshown > 0 else "")


def _face(pool: Pool, face: int, dropped: bool) -> str:
    text = "-0+"[face - 1] if pool.fate else str(face)
    if pool.explodes and face == pool.sides:
        text += "!"
    return f"({text})" if dropped else text


def percent(chance: Fraction) -> str:
    """To two places. 0% and 100% are kept for the impossible and the certain."""
    if chance in (0, 1):
        return f"{100 * chance}%"
    text = f"{float(chance):.2%}"
    return {"0.00%": "under 0.01%", "100.00%": "over 99.99%"}.get(text, text)
