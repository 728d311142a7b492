"""Putting challenges before the room."""

from collections.abc import Sequence

from attrs import evolve

from mushgm.rules.onfoot import challenges
from mushgm.rules.onfoot.state import Challenge, Cost, Fight
from mushgm.text.names import name_key, tidy_name

from .bout import Bout
from .narration import COSTS, challenge_lines


def namesake(fight: Fight, name: str) -> Challenge | None:
    key = name_key(tidy_name(name))
    return next((each for each in fight.standing if name_key(each.name) == key), None)


def post_all(bout: Bout, before: Fight, posted: Sequence[Challenge], label: str) -> None:
    """Post each challenge, or put it in the place of the one with its id or its name."""
    call, fight = bout.call, before
    shown = []
    for challenge in posted:
        if old := fight.challenge(challenge.id) or namesake(fight, challenge.name):
            challenge = evolve(
                challenge,
                id=old.id,
                assists=old.assists,
                relief=old.relief,
                next_relief=old.next_relief,
            )
            fight = challenges.update(fight, challenge)
        else:
            fight = challenges.post(fight, challenge)
            challenge = fight.challenges[-1]
        shown.append((challenge, old.cost if old else Cost.RETRY))
    bout.keep(fight, label)
    if fight.beat != before.beat:
        call.announce(f"Round {fight.round} begins.")
    for challenge, old_cost in shown:
        for line in challenge_lines([challenge]):
            call.show(line)
        if challenge.cost is not old_cost:
            call.announce(f"{challenge.name}: if it is not met, {COSTS[challenge.cost]}.")
        if challenge.hidden:
            eased = f", eased to {challenge.tn_in_force}" if challenge.relief.total else ""
            secret = f"The hidden TN of {challenge.name} is {challenge.tn}{eased}."
            call.tell(secret, to=call.the_scene().gms)
    if before.morale is None and fight.morale is not None:
        call.announce(f"The party's morale is {fight.morale}.")


def warn_of_healing(bout: Bout, before: Fight) -> None:
    """A GM who posts their first line again, to change its TN, may not mean to heal the foe."""
    for old in before.standing:
        new = bout.fight.challenge(old.id)
        if new and old.hp < old.full_hp == new.hp:
            was = f"{old.hp}/{old.full_hp}"
            bout.call.tell(
                f"That healed {new.name}. If it should not: +challenge/set {new.name}/hp={was}"
            )
