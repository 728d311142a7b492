"""Sets of challenges, and fitting them to a party."""

from collections.abc import Set
from functools import reduce
from itertools import cycle

from attrs import evolve, frozen

from .bonuses import a_round_later
from .challenges import post
from .state import DEFAULT_HP, Challenge, Fight, Player, Threat
from .stats import Stat
from .terms import Phase

# The party that a ready-made encounter's successes are written for.
FULL_PARTY = 9

# For a party that is not known yet. In each four, every stat has every modifier once.
_STAND_INS = (
    "TAR INT PIL SKL", "SKL PIL INT TAR", "INT TAR SKL PIL", "PIL SKL TAR INT",
    "TAR PIL SKL INT", "INT SKL PIL TAR", "SKL INT TAR PIL", "PIL TAR INT SKL",
    "TAR SKL INT PIL", "PIL INT SKL TAR", "INT PIL TAR SKL", "SKL TAR PIL INT",
)  # fmt: skip


@frozen(kw_only=True)
class Encounter:
    summary: str = ""
    challenges: tuple[Challenge, ...]
    threat: Threat | None = None
    opening_attack: bool = False
    shrinks: bool = True  # A smaller party needs fewer successes.

    @property
    def attacks(self) -> bool:
        return bool(self.threat) or any(each.attack for each in self.challenges)

    @property
    def needs_party_size(self) -> bool:
        return any(each.written_successes is None for each in self.challenges)


def fitted(challenge: Challenge, players: int) -> Challenge:
    share = max(1, (players - 1) // 2)
    written = challenge.written_successes
    if written is None:
        return evolve(challenge, successes=share)
    if players >= FULL_PARTY:
        return evolve(challenge, successes=min(written, players))
    return evolve(challenge, successes=min(written, max(share, 2), players))


def sized(encounter: Encounter, players: int) -> list[Challenge]:
    """The encounter's challenges for this many players. With none, they stay as written."""
    return [
        fitted(each, players)
        if players and (encounter.shrinks or each.written_successes is None)
        else each
        for each in encounter.challenges
    ]


def stand_ins(players: int, hp: int = DEFAULT_HP) -> tuple[Player, ...]:
    """A party whose strengths are spread evenly over the stats."""
    return tuple(
        Player(str(number), hp, tuple(map(Stat, ranking.split())))
        for number, ranking in zip(range(players), cycle(_STAND_INS))
    )


def rehearsal(encounter: Encounter, party: Fight) -> Fight:
    """The fight that loading the encounter afresh would give."""
    fight = begin_again(party, keep=False)
    fight = evolve(fight, threat=encounter.threat, foes_first=encounter.opening_attack)
    return reduce(post, sized(encounter, len(fight.able)), fight)


def resize(fight: Fight) -> Fight:
    players = len(fight.able)
    for challenge in fight.standing if players else ():
        fight = fight.with_challenge(fitted(challenge, players))
    return fight


def begin_again(fight: Fight, *, keep: bool, elsewhere: Set[str] = frozenset()) -> Fight:
    """Round 1 of a new encounter, with full HP and morale unless the GM keeps them.

    Those who are `elsewhere` may be in a fight of their own, and so get nothing back.
    """
    players = map(a_round_later, fight.players) if fight.phase is Phase.CLOSED else fight.players
    was_played = bool(fight.challenges and fight.actions) or fight.phase is Phase.CLOSED
    return Fight(
        full_hp=fight.full_hp,
        morale=fight.morale if keep else fight.chosen_morale,
        chosen_morale=fight.chosen_morale,
        beat=fight.beat + 1,
        earlier_rounds=fight.earlier_rounds + fight.round - (not was_played),
        challenges_made=fight.challenges_made,
        players=tuple(
            evolve(
                each.owing(),
                hp=each.hp if keep or each.id in elsewhere else fight.full_hp_of(each),
                just_hit=False,
            )
            for each in players
        ),
        auto_defence=fight.auto_defence,
        heal_tn=fight.heal_tn,
    )
