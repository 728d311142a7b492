"""Sets of challenges, and fitting them to a party."""

from attrs import evolve, frozen

from .state import Challenge, Fight, Player, Threat

# The party that a ready-made encounter's successes are written for.
FULL_PARTY = 9


@frozen(kw_only=True)
class Encounter:
    summary: str = ""
    challenges: tuple[Challenge, ...]
    threat: Threat | None = None
    opening_attack: bool = False
    shrinks: bool = True  # A smaller party needs fewer successes.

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


def resize(fight: Fight) -> Fight:
    players = len(fight.able)
    for challenge in fight.standing if players else ():
        fight = fight.with_challenge(fitted(challenge, players))
    return fight


def begin_again(fight: Fight, *, keep: bool) -> Fight:
    """Round 1 of a new encounter, with full HP and morale unless the GM keeps them."""
    return Fight(
        full_hp=fight.full_hp,
        morale=fight.morale if keep else fight.chosen_morale,
        chosen_morale=fight.chosen_morale,
        beat=fight.beat + 1,
        challenges_made=fight.challenges_made,
        players=tuple(
            Player(p.id, p.hp if keep else fight.full_hp, p.ranking, p.seated, p.away)
            for p in fight.players
        ),
        auto_defence=fight.auto_defence,
    )
