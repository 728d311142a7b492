"""The connection works out what is wrong with a real host."""

from contextlib import closing

from mushgm.doors.bridge.connection import GREETING_SECONDS, Trouble
from tests.doors.bridge.rig import Bot, install, relay_of
from tests.hosts import PASSWORD


def test_a_wrong_password(host):
    install(host)
    with closing(Bot(host, password="wrong").connect()) as bot:
        assert bot.trouble() == Trouble(
            "The game refused the name or password of GMBot. Check the bot and password settings.",
            is_final=True,
            needs_staff=True,
        )


def test_a_bot_that_was_never_made(host):
    with closing(Bot(host).connect()) as bot:
        assert "refused the name or password" in bot.trouble().text


def test_no_relay_until_a_wizard_pastes_one(host):
    host.wizard.ask(f"@pcreate GMBot={PASSWORD}")
    with closing(Bot(host).connect()) as bot:
        assert bot.trouble().text == (
            "The game has no relay. As a wizard, paste the output of: "
            f"mushgm softcode {host.kind} --bot GMBot"
        )
        install(host)
        assert bot.hello().names["help"] == "+gmhelp"


def test_a_relay_that_has_left_the_master_room(host):
    install(host)
    relay = relay_of(host)
    host.wizard.ask(f"@teleport {relay}=#0")
    with closing(Bot(host).connect()) as bot:
        bot.read_until(lambda: bot.connection._probed)
        bot.step()
        assert bot.trouble().text.startswith(f"The relay {relay} does not answer.")


def test_a_host_that_stops_answering(bot):
    for _ in ("hello", "probe", "verdict"):
        bot.step()
    assert bot.troubles == [Trouble("The game has stopped answering.", is_final=True)]
    assert bot.disconnecting


def test_a_slow_greeting_is_waited_for_and_none_at_all_is_named(host):
    install(host)
    with closing(Bot(host).connect()) as bot:  # It reads nothing until it is told to.
        bot.clock.advance(GREETING_SECONDS - 1)
        assert bot.hello().kind == host.kind
        assert bot.troubles == []
    with closing(Bot(host).connect()) as bot:
        bot.clock.advance(GREETING_SECONDS)
        assert bot.trouble().text.startswith("The game took the call, but said nothing for 60 ")


def test_a_second_mushgm_with_the_same_bot(host, bot, ann):
    with closing(Bot(host).link()) as second:
        ann.send("+roll")
        assert second.request().family == "roll"
        bot.step()
        bot.step()
        assert bot.trouble().text.startswith("Another mushgm has logged in as GMBot.")
        assert bot.requests == []


def test_a_player_cannot_make_the_bot_think_that_its_login_failed(host, bot, ann):
    host.wizard.ask("@pemit *GMBot=Either that player does not exist")
    ann.send("+roll")
    assert bot.request().family == "roll"
    assert bot.troubles == []
