"""The example rules, and a party that plays them by typed commands."""

import re
import shutil

from mushgm.installed import EXAMPLE_RULES
from mushgm.rules.onfoot.terms import Outcome
from mushgm.systems.onfoot.own_words import words
from mushgm.systems.onfoot.parsing.rules_file import read_rules
from tests.rules.onfoot.fights import SeededDice
from tests.table import Table

EXAMPLES = {path.stem: path for path in sorted(EXAMPLE_RULES.glob("*.toml"))}
HARBOUR = EXAMPLES["harbour"]

# Each is won about half the time by three players, where an estimate can be most wrong.
_EVEN_FIGHTS = {
    "bands": "Foe (STEEL or KEEN 7) - 6 successes, 2 HP, attack melee +3 high",
    "harbour": "Foe (TAR or PIL 9) - 2 successes, 6 HP, attack terror +2",
    "ladder": "Foe (FIGHT or SHOOT 3) - 2 successes, 5 HP, attack melee +3",
    "pool": "Foe (BODY or HANDS 2) - 2 successes, 3 HP, attack dread 4 high",
}


def words_of(name):
    return words(read_rules(EXAMPLES[name]))


def put_examples_in(data_folder):
    shutil.copytree(EXAMPLE_RULES, data_folder / "rules")


def estimated_and_played(name, fights):
    """The chance to win that +encounter/load gives, and the share of these fights that was won."""
    players = ("Ann", "Bob", "Cat")
    table = Table("Gwen", *players, rules=EXAMPLES[name])
    table.game.world.dice = SeededDice(0)
    table.game.world.registry.checks_deeply = False

    def run(name, line):
        reply = table.run(name, line)
        assert not reply.refused, (line, reply.messages[0].block.text)

    for each in players:
        run(each, words_of(name).make_sheet)
    for line in ("+scene/add all", "+round/auto on", f"+encounter/add even={_EVEN_FIGHTS[name]}"):
        run("Gwen", line)
    run("Gwen", "+bonus Ann=+1 on defence until removed")
    odds = " ".join(table.type("Gwen", "+encounter/load even"))
    won = 0
    for _ in range(fights):
        while not table.scene.state.outcome:
            for player in table.scene.state.awaited:
                run(player.id.title(), "+roll vs Foe")
            run("Gwen", "+round/attack")
            if not table.scene.state.outcome:
                run("Gwen", "+round/next")
        won += table.scene.state.outcome is Outcome.WON
        run("Gwen", "+encounter/load even")
    return float(re.search(r"chance to win: ([\d.]+)%", odds)[1]) / 100, won / fights


def play_to_the_end(name, gm, player, ask):
    """`ask(client, line)` gives all that the client sees. Return what the typists have seen."""
    own = words_of(name)
    ask(gm, "+scene/start")
    ask(gm, f"+scene/set rules={name}")
    seen = ask(player, own.make_sheet) + ask(player, "+scene/join")
    ask(gm, f"+challenge Foe ({own.stat} {own.tn}) - 1 successes, 2 HP, attack {own.threat}")
    turns = [
        (player, "+roll vs Foe"),
        (gm, "+round/attack"),
        (player, "+defend"),
        (gm, "+round/next"),
    ]
    for client, line in turns * 100:
        seen += ask(client, line)
        if any("The encounter is" in each for each in seen):
            return " ".join(seen)
    raise AssertionError(f"The fight did not end: {seen[-9:]}")
