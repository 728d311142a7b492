"""Finding the player or thing that a typed name means."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from typing import TypeVar

from mushgm.core.model.arguments import BadValue
from mushgm.core.model.values import LOCAL, Refusal
from mushgm.core.state.call import Call
from mushgm.text.names import MAX_NAME, name_key, tidy_name
from mushgm.text.phrases import listed, quoted

Key = TypeVar("Key")

_MOST_LISTED = 12
_AND = re.compile(r"(?:^| )(?:and|&) ", re.IGNORECASE)
_LEFT_OUT = re.compile(r"['.]|(?<=[^\W\d]) (?=[0-9])")
_PADDING = re.compile(r"^the |[.,!]+$", re.IGNORECASE)

comparable = lru_cache(maxsize=4096)(name_key)


@lru_cache(maxsize=1024)
def _typed_key(typed: str) -> str:
    return name_key(tidy_name(typed))


@lru_cache(maxsize=4096)
def _spellings(key: str) -> str:
    """Each word follows a space. D'Arcy is also Darcy, and Guard 2 is also Guard2."""
    spaced = f" {key.replace('-', ' ')}"
    return f"{spaced}\n{_LEFT_OUT.sub('', spaced)}"


def candidates(typed: str, names: Mapping[Key, str]) -> list[Key]:
    """Those with exactly this name, or else those with a word that starts so."""
    wanted = _typed_key(typed[: 2 * MAX_NAME])
    keys = {key: comparable(name) for key, name in names.items()}
    if exact := [key for key, name in keys.items() if name == wanted]:
        return exact
    start = f" {wanted.replace('-', ' ')}"
    return [key for key, name in keys.items() if wanted and start in _spellings(name)]


def match(typed: str, names: Mapping[Key, str], noun: str) -> Key:
    """The one that is meant. `noun` says what was sought, as in "player here"."""
    found = candidates(typed, names) or candidates(
        _PADDING.sub("", typed[: 2 * MAX_NAME].strip()), names
    )
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{quoted(typed)} could be {some_of(names[key] for key in found)}. Which?")
    choice = f" Choose from {some_of(names.values())}." if names else ""
    # Of several words, some may be more of the command, so an example helps.
    refusal = BadValue if " " in typed.strip() else Refusal
    raise refusal(f"No {noun} is called {quoted(typed)}.{choice}")


def some_of(names: Iterable[str], joiner: str = "or", most: int = _MOST_LISTED) -> str:
    shown = list(names)
    if len(shown) > most:
        shown[most:] = [f"{len(shown) - most:,} more"]
    return listed(shown, joiner)


def person_among(call: Call, typed: str, people: Iterable[str], noun: str) -> str:
    return people_among(call, [typed], people, noun)[0]


def people_among(call: Call, typed: Iterable[str], people: Iterable[str], noun: str) -> list[str]:
    names = _told_apart({person: call.name(person) for person in people})
    return [_one_of(call, each, names, noun) for each in typed]


def _one_of(call: Call, typed: str, names: dict[str, str], noun: str) -> str:
    if typed.strip().lower() == "me":
        if call.me in names:
            return call.me
        typed = call.name(call.me)
    if call.scene and (gone := call.scene.record.gone):
        known = {each.id: call.name(each.id) for each in gone if each.known or call.is_gm}
        meant = candidates(typed, known | names)
        if len(meant) == 1 and meant[0] not in names:
            raise not_here(call, meant[0])
    return match(typed, names, noun)


def not_here(call: Call, person: str) -> Refusal:
    """For someone who has been moved to another scene."""
    world, name = call.world, call.name(person)
    home = world.scenes.home_of(call.the_scene().record, person)
    room = world.rooms.numbered(home.room).name if home else "another room"
    if person == call.actor.id:
        how = f" To go: +room {room}" if call.place.realm == LOCAL else ""
        return Refusal(f"You are with the party in {room}, and play there.{how}")
    return Refusal(
        f"{name} is with the party in {room}, and plays there."
        f" A GM can bring them here with: +scene/back {name}"
    )


def _told_apart(names: dict[str, str]) -> dict[str, str]:
    """Namesakes are numbered, as in Ann #1 and Ann #2, or neither could be named."""
    holders = Counter(map(comparable, names.values()))
    seen: Counter[str] = Counter()
    for person, name in names.items():
        if holders[key := comparable(name)] > 1:
            seen[key] += 1
            names[person] = f"{name} #{seen[key]}"
    return names


def on_roster(call: Call, typed: str) -> str:
    return person_among(call, typed, call.the_scene().roster, "player on the roster")


def nearby(call: Call) -> list[str]:
    """Everyone in the room or in its scene."""
    involved = (*call.scene.roster, *call.scene.gms) if call.scene else ()
    return list(dict.fromkeys((*call.place.present, *involved)))


def anyone(call: Call, typed: str, among: Iterable[str] | None = None) -> str:
    """Someone nearby, or `among` those given, or else anyone at all by their full name."""
    people = nearby(call) if among is None else list(among)
    key = name_key(tidy_name(typed))
    is_near = any(comparable(call.name(person)) == key for person in people)
    if not is_near and (known := call.world.people.named(call.actor.realm, key)):
        return known
    return person_among(call, typed, people, "player here")


def comma_list(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def parted_at_and(item: str) -> list[str]:
    return [part for part in _AND.split(item) if part]


def people_list(call: Call, text: str) -> list[str]:
    """The names in "Ann, Bob and Cat", unless the "and" is part of someone's own."""
    known = partial(call.world.people.named, call.actor.realm)
    items = ([item] if known(name_key(item)) else parted_at_and(item) for item in comma_list(text))
    return [name for item in items for name in item]
