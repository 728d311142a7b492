"""+sr/ambush."""

from attrs import evolve

from mushgm.plugin import BadValue, Refusal, Role, Topic, assignment, comma_list, listed
from mushgm.rules.shadowrun.ambush import Reaction, Terms, ambush_terms, surprise
from mushgm.rules.shadowrun.pools import MAX_POOL, Target
from mushgm.rules.shadowrun.scene import Character

from .characters import could_be_named, ids_of, named, take_part
from .events import Said
from .kinds import Shadowrun
from .reading import HIGHEST_TN, MOST_WORDS, Options, read_options
from .refusals import explained
from .wording import rated_text

TOPIC = Topic(
    "ambush",
    "Shadowrun: surprise and ambush",
    """An ambush uses the targets' best +sr/spot, or the word noticed and a number of successes. At
0, each ambusher first gets a free action. At 0 or 1 the ambushers roll Reaction at TN 2, and at 3
the targets do. Otherwise the TN is 4. The options atk and def, each with a TN, overrule that.

In the first pass you cannot act against anyone who outscored you, and if every opponent did, you
do nothing.""",
)

MOST_ON_A_SIDE = 20

_VALUES = {"noticed": (0, MAX_POOL), "atk": (0, HIGHEST_TN), "def": (0, HIGHEST_TN)}


@TOPIC.command(
    Role.GM,
    {
        "+sr/ambush <names>=<names> <options>": "Roll surprise, on terms set by what the targets"
        " noticed. Commas part the names.",
        "+sr/ambush <names>=<names> chance": "The same for a chance meeting, at TN 4 for all.",
    },
    example="+sr/ambush Ash, Bo=Guard noticed 1",
)
@explained
def ambush(context: Shadowrun) -> None:
    ambushers, targets, options = _read_sides(context)
    terms, opening = _terms(context, ambushers, targets, options)
    if "atk" in options.values:
        terms = evolve(terms, ambushers=Target(options.values["atk"]))
    if "def" in options.values:
        terms = evolve(terms, targets=Target(options.values["def"]))
    take_part(context, *ambushers, *targets)
    sheets = [[character.sheet for character in side] for side in (ambushers, targets)]
    result = surprise(sheets[0], sheets[1], terms, context.dice)
    everyone = result.ambushers + result.targets
    rolls = [f"{one.name}, {rated_text('Reaction', one.roll)}" for one in everyone]
    verdicts = [_verdict(one) for one in everyone if one.beaten_by]
    context.emit(
        Said.AMBUSH,
        who=ids_of(*ambushers, *targets),
        dice=[total for one in everyone for total in one.roll.totals],
        details=[*rolls, *(verdicts or ["Nobody is surprised"])],
        opening=opening,
    )


def _read_sides(context: Shadowrun) -> tuple[list[Character], list[Character], Options]:
    left, right = map(comma_list, assignment(context.args))
    if not (0 < len(left) <= MOST_ON_A_SIDE and 0 < len(right) <= MOST_ON_A_SIDE + MOST_WORDS):
        raise _wrong_size()
    right, rest = _split_off_options(context, right)
    if not 0 < len(right) <= MOST_ON_A_SIDE:
        raise _wrong_size()
    ambushers, targets = ([named(context, name) for name in side] for side in (left, right))
    everyone = ambushers + targets
    if twice := [each.name for each in everyone if everyone.count(each) > 1]:
        raise BadValue(f"{twice[0]} is named twice.")
    return ambushers, targets, read_options(rest, ("chance",), _VALUES, numbers=False)


def _wrong_size() -> BadValue:
    return BadValue(f"Each side has from 1 to {MOST_ON_A_SIDE} names, parted by commas.")


def _split_off_options(context: Shadowrun, items: list[str]) -> tuple[list[str], str]:
    """Only a space parts the last name from the options, so a name runs as far as it can."""
    for index, item in enumerate(items):
        words = item.split()
        lengths = range(min(len(words), MOST_WORDS), 0, -1)
        length = next((n for n in lengths if could_be_named(context, " ".join(words[:n]))), 0)
        if length == 0 and not item.lower().startswith(("chance", *_VALUES)):
            break  # A mistaken name, to be refused as one.
        if length < len(words):
            last = [" ".join(words[:length])] if length else []
            return items[:index] + last, " ".join(words[length:] + items[index + 1 :])
    return items, ""


def _terms(
    context: Shadowrun, ambushers: list[Character], targets: list[Character], options: Options
) -> tuple[Terms, str]:
    """The terms of the test, and the line that states them."""
    scene = context.state
    first, second = (listed(each.name for each in side) for side in (ambushers, targets))
    alone = len(ambushers) == 1
    if options.words:
        if "noticed" in options.values:
            raise BadValue('In a chance meeting nobody lies in wait, so it takes no "noticed".')
        return Terms(), f"{first} {'meets' if alone else 'meet'} {second} (chance: no free action)"
    noticed = options.values.get("noticed", scene.noticed(ambushers, targets))
    if noticed is None:
        raise Refusal(
            f"No target has looked for an ambusher yet. Roll +sr/spot {targets[0].name}="
            f"{ambushers[0].name} at 10, or add to this command: noticed 0"
        )
    terms = ambush_terms(noticed)
    free = f"{first if alone else 'each'} first takes a free action, with no defence"
    effect = f"noticed {noticed}: {free if terms.free_action else 'no free action'}"
    return terms, f"{first} {'ambushes' if alone else 'ambush'} {second} ({effect})"


def _verdict(reaction: Reaction) -> str:
    frozen = " and is completely surprised" if reaction.completely_surprised else ""
    return f"{reaction.name} cannot act against {listed(reaction.beaten_by, 'or')}{frozen}"
