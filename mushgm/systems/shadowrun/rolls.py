"""+sr: success, open and opposed tests."""

import re

from mushgm.plugin import BadValue, Role, Topic, assignment, plain, split_note
from mushgm.rules.shadowrun.modifiers import GROUPS
from mushgm.rules.shadowrun.pools import Pool, oppose
from mushgm.rules.shadowrun.scene import Character

from .characters import acting, ids_of, named, read_pool, split_name, take_part
from .events import Said
from .kinds import Shadowrun
from .reading import VS, read_test
from .refusals import explained
from .wording import dice_text, net_text, target_text, values_text

# After a TN, " +2" is a modifier. In an open test it would quietly be two more dice.
_LIKE_A_MODIFIER = re.compile(r" [-+][0-9]")

TOPIC = Topic(
    "shadowrun",
    "Shadowrun",
    """Fade's house rules for Shadowrun 2nd and 3rd edition. Each die that reaches the TN is a
success. A 6 is rolled again and added, a 1 never succeeds, and nothing but 1s is a fumble.

A pool is numbers and names from your sheet, as in pistols+3. A test is a pool, vs, a TN and any
modifiers. A GM acts for a player or an NPC by putting the name and a slash first, as in
+sr Guard/body vs 4.

For the rest, type +help and one of: modifiers, sr-sheets, falling, stealth, ambush, sr-odds.""",
)

MODIFIERS = Topic(
    "modifiers",
    "Shadowrun: modifiers",
    "After a TN or a distance, add one word at most from each group, and any signed number such as"
    " +1. A TN that ends up below 2 is raised to 2."
    + "".join(f"\n\n{group.title()}: {values_text(words)}." for group, words in GROUPS.items()),
)


def plan_test(context: Shadowrun, text: str) -> tuple[Character, Pool, str]:
    """Who rolls what, and its description."""
    roller, rest = acting(context, text)
    return roller, *_pool(context, roller, rest)


@TOPIC.command(
    Role.ANYONE,
    {
        "+sr <pool> vs <tn> <modifiers>": "Roll a success test.",
        "+sr <test>=<note>": "The same, after an OOC note.",
    },
    example="+sr 6 vs 4 dim +1",
)
@explained
def success_test(context: Shadowrun) -> None:
    typed, remark = split_note(context.raw)
    roller, pool, description = plan_test(context, plain(typed))
    _begin(context, roller, remark)
    roll = pool.roll(context.dice)
    size, _, tn = description.partition(" vs TN ")
    details = [f"Dice: {dice_text(roll)}"]
    context.emit(
        Said.TEST,
        who=ids_of(roller),
        dice=roll.totals,
        details=details,
        name=roller.name,
        pool=size,
        tn=tn,
    )


@TOPIC.command(
    Role.ANYONE,
    {"+sr/open <pool>": "Roll an open test, where the highest die is the result."},
    example="+sr/open 6",
)
@explained
def open_test(context: Shadowrun) -> None:
    typed, remark = split_note(context.raw)
    roller, rest = acting(context, plain(typed))
    if VS.search(rest):
        raise BadValue("An open test has no TN.")
    if _LIKE_A_MODIFIER.search(rest):
        raise BadValue("An open test takes no modifier. To add dice, leave no space, as in 6+2.")
    size, dice = read_pool(context, roller.sheet, rest)
    pool = Pool(size)
    _begin(context, roller, remark)
    roll = pool.roll(context.dice)
    details = [f"Dice: {dice_text(roll, open_test=True)}"]
    context.emit(
        Said.OPEN_TEST,
        who=ids_of(roller),
        dice=roll.totals,
        details=details,
        name=roller.name,
        pool=dice,
    )


@TOPIC.command(
    Role.ANYONE,
    {"+sr/opposed <test>=<test>": "Roll two success tests, and show who wins by how much."},
    example="+sr/opposed 6 vs 4=5 vs 4",
)
@explained
def opposed_test(context: Shadowrun) -> None:
    left, right = assignment(context.args)
    roller, pool, description = plan_test(context, left)
    name, right = split_name(right)
    rival = named(context, name) if name else None
    rival_pool, rival_description = _pool(context, rival, right)
    take_part(context, roller, *([rival] if rival else []))
    result = oppose(pool, rival_pool, context.dice)
    rival_name = rival.name if rival else "Opponent"
    winner = roller.name if result.net > 0 else rival_name
    context.emit(
        Said.OPPOSED_TEST,
        who=ids_of(roller, *([rival] if rival else [])),
        dice=result.first.totals + result.second.totals,
        name=roller.name,
        details=(
            f"{roller.name}, {description}: {dice_text(result.first)}",
            f"{rival_name}, {rival_description}: {dice_text(result.second)}",
            f"{net_text(abs(result.net))}: {f'{winner} wins' if result.net else 'a tie'}",
        ),
    )


def _pool(context: Shadowrun, roller: Character | None, text: str) -> tuple[Pool, str]:
    typed, target = read_test(text)
    size, dice = read_pool(context, roller.sheet if roller else None, typed)
    return Pool(size, target), f"{dice} vs {target_text(target)}"


def _begin(context: Shadowrun, roller: Character, remark: str) -> None:
    take_part(context, roller)
    context.remark(remark)
