"""The reference party and its fights."""

from mushgm.rules.onfoot.state import Challenge, Fight, Phase, Player, Threat
from mushgm.rules.onfoot.stats import Stat

RANKINGS = {
    "A": "SKL TAR INT PIL",
    "B": "INT SKL PIL TAR",
    "C": "PIL INT TAR SKL",
    "D": "SKL INT TAR PIL",
    "E": "INT TAR PIL SKL",
    "F": "SKL INT PIL TAR",
    "G": "SKL TAR INT PIL",
    "H": "INT SKL PIL TAR",
    "I": "PIL INT TAR SKL",
}


def sheets(player):
    return tuple(map(Stat, RANKINGS[player].split())) if player in RANKINGS else None


def fight_of(players, *foes, high=False, opening=False):
    """Each foe is (TN, successes, HP)."""
    return Fight(
        players=tuple(Player(name, 3) for name in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:players]),
        challenges=tuple(
            Challenge(
                id=number,
                name=f"Foe {number}",
                stats=(Stat.TAR, Stat.PIL),
                tn=tn,
                successes=successes,
                hp=hp,
                full_hp=hp,
            )
            for number, (tn, successes, hp) in enumerate(foes, 1)
        ),
        challenges_made=len(foes),
        threat=Threat(high=high),
        phase=Phase.OPENING if opening else Phase.ACTIONS,
    )


BOSS = fight_of(9, (8, 4, 4), (7, 4, 4))

# From 200,000 fights each, by a separate program: win, rounds, players down.
REFERENCE = [
    (fight_of(6, (7, 2, 2), (8, 2, 2), high=True), 0.997, 2.43, 0.07),
    (fight_of(9, (7, 4, 1), (8, 4, 1)), 1.000, 1.75, 0.00),
    (BOSS, 0.465, 9.05, 5.98),
    (fight_of(9, (8, 4, 3), (7, 4, 3), opening=True), 0.601, 6.98, 4.91),
    (fight_of(9, (8, 4, 3), (7, 4, 3), opening=True, high=True), 0.202, 6.62, 7.80),
    (fight_of(9, (8, 3, 3), (7, 3, 3), opening=True), 0.924, 3.98, 1.90),
]
