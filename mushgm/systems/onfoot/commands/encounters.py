"""+encounter: sets of challenges, sized to the party."""

import re

from attrs import evolve

from mushgm.plugin import (
    BadValue,
    Heading,
    Refusal,
    Role,
    Table,
    Topic,
    clipped,
    comma_list,
    counted,
    listed,
    match,
    name_key,
    name_problem,
    number,
    parted_at_and,
    tidy_name,
)
from mushgm.rules.onfoot import encounters
from mushgm.rules.onfoot.encounters import Encounter
from mushgm.rules.onfoot.state import Challenge, Fight
from mushgm.systems.onfoot import catalogue, forecast
from mushgm.systems.onfoot.challenge_text import built
from mushgm.systems.onfoot.events import Said
from mushgm.systems.onfoot.kinds import OnFoot
from mushgm.systems.onfoot.posting import post_all, warn_of_healing
from mushgm.systems.onfoot.referee import Referee, on_foot

TOPIC = Topic(
    "encounters",
    "Encounters",
    """An encounter is a set of challenges and an attack, with its successes fitted to the roster.
Loading one when nothing stands begins again at round 1, with full HP and morale.

End the line with for 9 to size it for nine, or with keep to leave HP and morale as they are.""",
)

MOST_PLAYERS = 99

_OPTION = re.compile(
    r",? (?:(?P<keep>keep)|for (?P<size>[-+]?[0-9]\S*)(?: players?)?)$", re.IGNORECASE
)


@TOPIC.command(Role.ANYONE, {"+encounter": "List the encounters."}, aliases=("+encounters",))
def list_encounters(context: OnFoot) -> None:
    shelf = catalogue.shared_shelf(context.folder)
    rows = tuple(
        (name, each.summary)
        for name, each in (shelf.encounters | catalogue.saved_by(context)).items()
    )
    context.tell(Heading("Encounters"), Table(("Name", "What it is"), rows))
    context.tell(*(f"Not loaded: {problem}" for problem in shelf.problems))
    context.tell("To post one: +encounter/load battle=Johny, Jimmy")


@TOPIC.command(
    Role.FIRST_GM,
    {
        "+encounter/load <name>": "Post an encounter, and see its odds.",
        "+encounter/load <name>=<names>": "The same, with your own names for its challenges.",
    },
    example="+encounter/load battle=Johny, Jimmy for 6",
)
@on_foot
def load(referee: Referee) -> None:
    context = referee.context
    text, size, keep = _without_options(context.args)
    typed_name, _, typed_foes = text.partition("=")
    name, encounter = _find(context, typed_name)
    encounter = _renamed(encounter, comma_list(typed_foes))

    referee.begin()
    fight = before = referee.fight
    if not fight.standing or fight.outcome:
        fight = _begin_again(context, fight, keep)
    size = size or len(fight.able)
    if encounter.needs_party_size and not size:
        raise Refusal(
            f"Nobody is on the roster to size it for. Use +scene/add all first, or give a size:"
            f" +encounter/load {name} for 6"
        )
    opens = encounter.opening_attack and fight.may_open and not fight.actions
    fight = evolve(fight, threat=encounter.threat or fight.threat, foes_first=opens)
    post_all(referee, fight, encounters.sized(encounter, size), "loaded an encounter")
    warn_of_healing(referee, before)
    if opens:
        context.tell("The foes go first. When you have set the scene: +round/attack")
    forecast.offer(referee)


@TOPIC.command(
    Role.GM, {"+encounter/resize": "Fit the successes needed to those who can still act."}
)
@on_foot
def resize(referee: Referee) -> None:
    context, before = referee.context, referee.fight
    if not before.able:
        raise Refusal("Nobody can act, so there is nobody to fit it to. +hp shows the party.")
    players = counted(len(before.able), "player")
    changed = [each for each in encounters.resize(before).standing if each not in before.standing]
    if not changed:
        raise Refusal(f"The challenges already fit {players}. +challenge/set changes one by hand.")
    context.emit(Said.RESIZED, players=players)
    post_all(referee, before, changed, "resized the encounter")


@TOPIC.command(
    Role.GM,
    {"+encounter/save <name>": "Save what stands, at full HP, for you to load again."},
    example="+encounter/save ambush",
)
@on_foot
def save(referee: Referee) -> None:
    context, fight = referee.context, referee.fight
    if problem := name_problem(tidy_name(context.args)):
        raise BadValue(problem)
    name = name_key(tidy_name(context.args))
    if _OPTION.search(name):
        raise BadValue(
            'The name cannot end with "keep" or "for 9", which mean something in a load.'
        )
    if name in catalogue.shared_shelf(context.folder).encounters:
        raise BadValue(f"Everyone already has an encounter called {name}, so choose another name.")
    if not fight.standing:
        raise Refusal("No challenge stands, so there is nothing to save.")
    saved, limit = catalogue.saved_by(context), context.limit("saved_encounters")
    replaces = name in saved
    if not replaces and 0 < limit <= len(saved):
        raise Refusal(f"You can save at most {limit} encounters. +encounter/delete makes room.")
    saved[name] = Encounter(
        summary=clipped(f"Yours: {listed(each.name for each in fight.standing)}.", 200),
        challenges=tuple(map(_as_new, fight.standing)),
        threat=fight.threat,
        opening_attack=fight.foes_first,
        shrinks=False,
    )
    catalogue.keep_saved(context, saved)
    over = ", over the old one" if replaces else ""
    context.tell(f"Saved{over}. To use it: +encounter/load {name}")


@TOPIC.command(
    Role.ANYONE,
    {"+encounter/delete <name>": "Delete one that you saved."},
    example="+encounter/delete ambush",
)
def delete(context: OnFoot) -> None:
    saved = catalogue.saved_by(context)
    name = match(context.args, {name: name for name in saved}, "encounter of yours")
    del saved[name]
    catalogue.keep_saved(context, saved)
    context.tell(f"Your encounter {name} is deleted.")


def _begin_again(context: OnFoot, before: Fight, keep: bool) -> Fight:
    fight = encounters.begin_again(before, keep=keep)
    hp = "HP stays as it is." if keep else f"Everyone has {fight.full_hp} HP."
    if before.challenges_made:
        context.emit(Said.NEW_ENCOUNTER, health=hp)
        return fight
    if any(player.hp < fight.full_hp for player in before.players) and not keep:
        context.emit(Said.EVERYONE_HAS, hp=fight.full_hp)
    # What the GM set up before the scene's first encounter was meant for it.
    return evolve(fight, threat=before.threat, spoiled=before.spoiled)


def _without_options(text: str) -> tuple[str, int, bool]:
    size, keep = 0, False
    for _ in range(2):
        found = _OPTION.search(text)
        if found and not (found[0] == " Keep" and "=" in text):  # As in door=Castle Keep.
            text = text[: found.start()]
            keep = keep or bool(found["keep"])
            size = (
                number(found["size"], "The party's size", 1, MOST_PLAYERS)
                if found["size"]
                else size
            )
    return text, size, keep


def _find(context: OnFoot, typed: str) -> tuple[str, Encounter]:
    shelf = catalogue.shared_shelf(context.folder)
    for problem in shelf.problems:
        if name_key(problem).startswith(f"{name_key(typed)}.toml"):
            raise Refusal(f"That encounter's file needs mending by staff. {problem}")
    known = shelf.encounters | catalogue.saved_by(context)
    name = match(typed, {name: name for name in known}, "encounter")
    return name, known[name]


def _renamed(encounter: Encounter, names: list[str]) -> Encounter:
    written = encounter.challenges
    parted = [part for name in names for part in parted_at_and(name)]
    if len(parted) == len(written):  # Two foes are Johny and Jimmy. One is Lock and Key.
        names = parted
    if len(names) > len(written):
        raise BadValue(f"That encounter has only {counted(len(written), 'challenge')} to name.")
    named = [built({"name": name}, each) for name, each in zip(names, written, strict=False)]
    named += written[len(names) :]
    if len({name_key(each.name) for each in named}) < len(named):
        raise BadValue("Each challenge needs a name of its own.")
    return evolve(encounter, challenges=tuple(named))


def _as_new(challenge: Challenge) -> Challenge:
    return Challenge(
        name=challenge.name,
        stats=challenge.stats,
        tn=challenge.tn,
        successes=challenge.successes,
        written_successes=challenge.written_successes and challenge.successes,
        hp=challenge.full_hp,
        full_hp=challenge.full_hp,
        cost=challenge.cost,
        hidden=challenge.hidden,
    )
