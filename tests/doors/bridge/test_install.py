"""Pasting the softcode into a real host, pasting it again, and taking it out."""

from contextlib import closing

from mushgm.doors.bridge import names, softcode
from tests.doors.bridge.rig import NAMES, Bot, install, paste, relay_of


def master_room(host):
    return host.wizard.think("[lcon(#2)] done")


def test_it_says_where_the_relay_is_and_leaves_the_wizard_as_they_were(host):
    before = host.wizard.think("[loc(me)] [lcon(me)] [lattr(me/MUSHGM*)] done")
    assert install(host) == [f"mushgm: Installed. The relay is {relay_of(host)}."]
    assert host.wizard.think("[loc(me)] [lcon(me)] [lattr(me/MUSHGM*)] done") == before
    assert host.wizard.think("name(loc(*GMBot)) [words(lcon(loc(*GMBot)))]") == "mushgm Booth 1"


def test_pasting_again_changes_the_names_at_once_and_keeps_the_rest(host, bot, ann):
    relay, objects, booth = relay_of(host), master_room(host), host.wizard.think("loc(*GMBot)")
    host.wizard.ask(f"&STATS {relay}=TAR=55")
    ann.ask("+log/on")
    chosen = names.choose(NAMES, renames=["roll=dice"], without=["draft"])
    paste(host, softcode.install(host.kind, "GMBot", chosen))

    hello = bot.hello()
    assert (hello.names, len(hello.recording)) == (chosen, 1)
    assert (master_room(host), host.wizard.think("loc(*GMBot)")) == (objects, booth)
    assert [line[:4] for line in ann.ask("+roll", "+draft")[-2:]] == ["Huh?", "Huh?"]
    ann.send("+dice 2d6")
    command = bot.command()
    assert (command.family, command.text) == ("roll", " 2d6")
    assert command.stats[command.origin.who.id] == "TAR=55"


def test_it_warns_of_each_name_that_the_host_already_uses(host):
    host.wizard.ask(
        "@create Dice",
        "&ROLL Dice=$+roll *:think",
        "&NEAR_MISS Dice=$+drafts:think",
        "@create Code",
        r"&LOG Code=$^(?i)\+log(/\w+)?$:think",
        "@create Logger",
        "@parent Logger=Code",
        "@teleport Dice=#2",
        "@teleport Logger=#2",
    )
    _, *warnings = install(host)
    assert [line.partition(" (#")[0] for line in warnings] == [
        "mushgm: Warning: +roll clashes with Dice",
        "mushgm: Warning: +log clashes with Logger",
    ]


def test_a_missing_or_powerful_bot_is_refused(host):
    advice = "The bot must be a player with no powers. Type @pcreate {}=PASSWORD and paste this"
    where = host.wizard.think("loc(me)")
    for bot in ("GMBot", host.wizard.name):
        (said,) = paste(host, softcode.install(host.kind, bot, NAMES))
        assert advice.format(bot) in said
    assert host.wizard.think("loc(me)") == where
    assert "Installed" in install(host)[0]


def test_only_a_wizard_can_install_it(host, ann):
    objects = master_room(host)
    said = ann.ask(*softcode.install(host.kind, "GMBot", NAMES))
    assert "mushgm: Nothing was installed. Paste this as a wizard." in said
    assert (master_room(host), ann.think("words(lcon(me))")) == (objects, "0")


def test_any_wizard_can_install_it_and_another_can_upgrade_it(host, ann):
    second = host.player("Second")
    host.wizard.ask("@pcreate GMBot=correct-horse")
    host.wizard.ask(*(f"@set *{name}={host.wizard_flag}" for name in ("Ann", "Second")))
    for wizard in (ann, second):
        said = wizard.ask(*softcode.install(host.kind, "GMBot", NAMES))
        assert f"mushgm: Installed. The relay is {relay_of(host)}." in said
    with closing(Bot(host).link()) as bot:
        host.player("Bob").send("+log/on")
        assert bot.request().on


def test_uninstalling_removes_everything_and_a_new_install_works(host, bot, ann):
    ann.ask("+log/on")
    made = f"{relay_of(host)} {ann.think('num(mushgm Recorder)')} [loc(*GMBot)]"
    made = host.wizard.think(made)
    assert "Removed" in paste(host, softcode.uninstall(host.kind))[0]
    assert host.wizard.think(f"iter({made},hasflag(itext(0),going))") == "1 1 1"
    assert ann.ask("+roll")[-1].startswith("Huh?")
    assert "mushgm Recorder" not in ann.ask("look")
    assert "no relay" in paste(host, softcode.uninstall(host.kind))[0]

    assert "Installed" in install(host)[0]
    assert relay_of(host) not in made.split()
    ann.send("+roll")
    assert bot.command().family == "roll"
