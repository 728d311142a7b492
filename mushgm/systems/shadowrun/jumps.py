"""+sr/jump."""

import re
from decimal import Decimal

from attrs import evolve, frozen

from mushgm.plugin import BadValue, Refusal, Role
from mushgm.rules.shadowrun import jumping
from mushgm.rules.shadowrun.combat import LastTest
from mushgm.rules.shadowrun.jumping import Jump
from mushgm.rules.shadowrun.modifiers import GROUP_OF
from mushgm.rules.shadowrun.pools import Pool
from mushgm.rules.shadowrun.scene import Character

from . import motion
from .characters import acting, take_part
from .events import Rows, Said, rolled
from .kinds import Shadowrun
from .playing import note_test, wounds_of
from .reading import HIGHEST_TN, read_metres, read_options
from .refusals import explained
from .wording import dice_text, metres_text, terms_text

TOPIC = motion.TOPIC

_WORDS = ("standing", "book", "high", *GROUP_OF)
# A number with a sign is a modifier. Any other is the length wanted.
_NUMBER = re.compile(r"([-+] ?)?\.?[0-9][0-9.]*")


@frozen
class JumpPlan:
    jumper: Character
    jump: Jump
    athletics: Pool
    wanted: Decimal | None
    high: bool

    @property
    def manner(self) -> str:
        standing = " from standing" if self.jump.quickness is None else ""
        book = self.jump.book and self.wanted
        return standing + (f" for {metres_text(book)}, by the book" if book else "")

    def measure(self, length: Decimal) -> Decimal:
        return length / 2 if self.high else length


def plan_jump(context: Shadowrun, text: str) -> JumpPlan:
    jumper, rest = acting(context, text, _WORDS)
    wanted = None
    if figure := next((each for each in _NUMBER.finditer(rest) if not each[1]), None):
        wanted, after = read_metres(rest[figure.start() :], "jump", HIGHEST_TN)
        rest = f"{rest[: figure.start()]} {after}"
    options = read_options(rest, _WORDS)
    book, high = "book" in options.words, "high" in options.words
    if book and not wanted:
        raise Refusal("By the book, the TN is the length wanted. Example: +sr/jump book 4")
    if book and high:
        raise BadValue("The book's jump is a long one.")
    jump, athletics = jumping.plan_jump(
        jumper.sheet,
        options.modifiers + wounds_of(context, jumper.key),
        standing="standing" in options.words,
        wanted=wanted if book else None,
    )
    return JumpPlan(jumper, jump, athletics, wanted, high)


@TOPIC.command(
    Role.ANYONE,
    {
        "+sr/jump": "Roll a running jump.",
        "+sr/jump <metres> <modifiers>": "Say whether it clears that gap. Add high for a wall.",
        "+sr/jump standing": "Jump with no run-up.",
        "+sr/jump book <metres>": "Try for that length by the published rule.",
    },
    example="+sr/jump standing",
)
@explained
def jump(context: Shadowrun) -> None:
    plan = plan_jump(context, context.args)
    take_part(context, plan.jumper.key)
    roll = plan.athletics.roll(context.dice)
    leap = evolve(plan.jump, athletics=roll)
    note_test(context, plan.jumper, LastTest(roll, jump=leap))
    rows = [length_text(leap)]
    if plan.wanted and not leap.book:
        short = plan.wanted - plan.measure(leap.length)
        outcome = f"short by {metres_text(short)}" if short > 0 else "cleared"
        rows.append(Rows.GAP.text(metres=float(plan.wanted), outcome=outcome))
    context.emit(
        Said.JUMP,
        who=plan.jumper.key,
        details=rows,
        manner=plan.manner,
        size=plan.athletics.size,
        result=f"{terms_text(roll.target)}: {dice_text(roll)}",
        metres=float(leap.length),
        **rolled((plan.jumper.key, roll)),
    )


def length_text(leap: Jump) -> str:
    successes = leap.athletics.successes
    run_up = "" if leap.quickness is None else f"Quickness {leap.quickness} + "
    spring = f"{run_up}Strength {leap.strength} - Body {leap.body}"
    if leap.book:
        workings = f"(1 + {successes}/10) x ({spring}) / 2 rounded down"
    else:
        workings = f"({successes} + {spring}) / 2"
    return f"{workings} = {metres_text(leap.length)} long or {metres_text(leap.height)} high"
