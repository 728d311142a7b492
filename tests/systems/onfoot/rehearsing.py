"""One fight with foes' own attacks and an ally, estimated and then played by typed commands."""

import re

from mushgm.rules.onfoot.terms import Outcome
from tests.rules.onfoot.fights import RANKINGS, SeededDice
from tests.table import Table

ALLY = "+npc Sarge=TAR PIL INT SKL, 4 HP"
ENCOUNTER = [
    "+encounter/add roof=Sniper (TAR or INT 9) - 2 successes, 2 HP, attack ranged +3 high, 2 targets",
    "+encounter/add roof=Biggy (TAR or PIL 8) - 3 successes, 3 HP, attack melee +3",
    "+encounter/set roof/first=on",
]


def estimated_and_played(fights, seed=0):
    """The chance to win that +encounter/load gives, and the share of these fights that was won."""
    players = list(RANKINGS)[:7]
    table = Table("GM", *players)
    table.game.world.dice = SeededDice(seed)

    def run(name, line):
        reply = table.run(name, line)
        assert not reply.refused, (line, reply.messages[0].block.text)

    def for_each_awaited(command):
        for player in table.scene.state.awaited:
            if player.id.startswith("npc"):
                run("GM", f"+as Sarge={command()}")
            else:
                run(player.id.upper(), command())

    def action():
        fight = table.scene.state
        foe = next((each for each in fight.standing if not fight.is_met(each)), None)
        return f"+roll vs {foe.name}" if foe else "+round/pass"

    for name in players:
        run(name, f"+pstats/mods {RANKINGS[name]}")
    for line in ("+scene/add all", ALLY, *ENCOUNTER):
        run("GM", line)
    odds = "".join(table.type("GM", "+encounter/load roof"))
    won = 0
    for _ in range(fights):
        while not table.scene.state.outcome:
            run("GM", "+round/attack")
            for_each_awaited(lambda: "+defend")
            if not table.scene.state.outcome:
                run("GM", "+round/next")
                for_each_awaited(action)
        won += table.scene.state.outcome is Outcome.WON
        run("GM", "+encounter/load roof")
    return float(re.search(r"chance to win: ([\d.]+)%", odds)[1]) / 100, won / fights
