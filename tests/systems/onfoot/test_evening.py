"""A whole evening for seven over real connections, prepared before a restart."""

from contextlib import ExitStack

from tests.client import Client
from tests.running import NO_RATE_LIMITS, Server, mushgm_after

# Every die falls on 3, so a roll is 6 and its modifier, before and after a restart.
LOADED_DICE = mushgm_after(
    "from mushgm.sessions import passwords; passwords._COST = (2, 8, 1)\n"
    "from mushgm.rules.dice.source import SystemDice\n"
    "SystemDice.roll = lambda self, sides: min(3, sides)"
)
SHEETS = {
    "Ann": "TAR INT PIL SKL",
    "Bob": "SKL PIL INT TAR",
    "Cat": "TAR PIL SKL INT",
    "Dee": "SKL TAR PIL INT",
    "Eve": "PIL TAR INT SKL",
    "Fay": "INT SKL PIL TAR",
    "Gus": "PIL INT TAR SKL",
}
SECRETS = ("behind the mirror", "names Biggy", "has the key", "Alarm", "(SKL 9)")


class Evening:
    def __init__(self, server, stack):
        self.server, self.stack, self.clients = server, stack, {}
        self.seen = dict.fromkeys(("Gwen", *SHEETS), "")

    def log_in(self, how, *names):
        for name in names:
            self.clients[name] = self.stack.enter_context(Client(self.server.port))
            self.seen[name] += "\n".join(how(self.clients[name], name))

    def restart(self, *names):
        for name in self.clients:
            self.type(name)
        self.server.restart()
        self.log_in(Client.connect, *names)

    def type(self, names, *lines, until=None):
        """What the last of these people has been shown since they last typed."""
        for name in names.split():
            client = self.clients[name]
            client.send(*lines)
            shown = "\n".join([*(client.until(until) if until else ()), *client.heard()])
            self.seen[name] += f"\n{shown}"
        return shown


def test_an_evening(tmp_path):
    with ExitStack() as stack:
        server = stack.enter_context(Server(tmp_path, NO_RATE_LIMITS, program=LOADED_DICE))
        evening = Evening(server, stack)
        prepare(evening)
        evening.restart("Gwen")
        gather(evening)
        search(evening)
        split(evening)
        fight(evening)
        for name in SHEETS:
            evening.type(name, "+round", "+challenge", "+scene/log")
            assert [secret for secret in SECRETS if secret in evening.seen[name]] == []
        assert all(secret in evening.seen["Gwen"] for secret in SECRETS)
        assert "Example:" not in "".join(evening.seen.values())
        assert "ERROR" not in server.log


def prepare(evening):
    evening.log_in(Client.create, "Gwen")
    shown = evening.type(
        "Gwen",
        "+encounter/add office=Desk (INT 8), note: The vault is behind the mirror.",
        "+encounter/add office=Safe (SKL 9) - 2 successes, hidden, note: A ledger names Biggy.",
        "+encounter/add roof=Lookout (TAR 8) - 3 successes, 1 HP, attack ranged +3",
        "+encounter/set roof/first=on",
        "+encounter/add vault=Biggy (PIL 8) - 3 successes, 2 HP, melee +4, note: He has the key.",
        "+encounter/add vault=Sniper (TAR 8) - 2 successes, 2 HP, attack ranged +3, 1 target",
        "+draft Rain hammers the windows.",
        "+draft/save intro",
        "+encounter/show vault for 8",
        until="Expect",
    )
    assert "Estimated chance to win" in shown
    assert "starts a scene" not in shown


def gather(evening):
    evening.log_in(Client.create, *SHEETS)
    for name, sheet in SHEETS.items():
        evening.type(name, f"+pstats/mods {sheet}", "+room Office")
    evening.type(
        "Gwen",
        "+room Office",
        "+scene/start The Heist",
        "+scene/add all",
        "+scene/set output=compact",
        "+npc Sarge=TAR PIL INT SKL, 4 HP",
        "+clock Guards=3",
        "+clock/hidden Alarm=9",
        "+draft/load intro",
        "+draft/send",
    )
    assert "Rain hammers the windows." in evening.type("Gus")


def search(evening):
    evening.type("Gwen", "+encounter/load office", until="Expect")
    evening.type("Fay", "+roll vs desk")
    evening.type("Bob", "+roll SKL vs safe")
    shown = evening.type("Gwen", "+round/next")
    assert "Your note on Desk: The vault is behind the mirror." in shown
    assert "A ledger" not in shown


def split(evening):
    evening.type("Gwen", "+scene/split Roof=Ann, Cat, Sarge")
    evening.type("Gwen", "+encounter/load roof", until="Expect")
    evening.type("Bob Dee", "+roll SKL")
    assert "Ann 8 hit, 2 HP; Cat 6 hit, 2 HP; Sarge 7 hit, 3 HP" in evening.type(
        "Gwen", "+round/attack", "+round/next"
    )
    evening.type("Ann Cat", "+roll TAR")
    assert "Lookout is overcome!" in evening.type("Gwen", "+as Sarge=+roll TAR", "+round/close")
    shown = evening.type("Gwen", "+room Office", "+round", "+round/close")
    assert "away, in Roof" in shown
    assert "Your note on Safe: A ledger names Biggy." in shown
    assert "Lookout" not in evening.type("Bob")
    assert "Ann 2/3, Bob 3/3, Cat 2/3" in evening.type("Gwen", "+scene/rejoin", "+hp")


def fight(evening):
    evening.type("Gwen", "+encounter/load vault keep", until="Expect")
    evening.type("Ann Cat", "+roll vs sniper")
    evening.type("Bob Eve Gus", "+roll vs biggy")
    evening.type("Gwen", "+round/attack Biggy at Ann, Bob", "+round/attack Sniper at Ann")
    evening.restart("Gwen", *SHEETS)
    assert "You face Biggy's melee attack (TAR vs 10) and Sniper's" in evening.seen["Ann"][-300:]
    assert "Ann is down!" in evening.type("Ann", "+defend")
    assert "The clock Guards has run out." in evening.type("Gwen", "+round/next")
    assert "Heals Ann: up to 1 HP." in evening.type("Fay", "+heal Ann")
    evening.type("Gwen", "+bonus Dee=+1 from behind", "+as Sarge=+roll vs sniper")
    evening.type("Ann", "+roll vs sniper")
    evening.type("Eve Gus Dee", "+roll vs biggy")
    assert "The encounter is won." in evening.type("Gwen", "+round/attack")
    summary = evening.type("Ann", "+scene/summary", until="Finished")
    assert "Finished Biggy: Dee." in summary
    assert "Finished Sniper: Ann." in summary
