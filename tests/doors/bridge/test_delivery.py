"""Receipts, on a real host: every line is shown once, whatever becomes of the link."""

from contextlib import closing

from mushgm.doors.bridge.replies import to_player, to_room
from tests.doors.bridge.rig import Bot, id_of, install, relay_of
from tests.hosts import TinyMUX


def heard(bot, player):
    bot.post(to_player(id_of(bot.host, f"*{player.name}")), "the end")
    bot.deliver()
    return player.until("the end")[:-1]


def test_lines_that_never_left_are_sent_late_after_a_restart(host, bot, ann):
    bot.post(to_room(id_of(host, "#0")), "one", "two")
    bot.close()
    bot.link()
    assert heard(bot, ann) == ["[Late] one", "[Late] two"]
    assert bot.outbox.newest_id() == 0


def test_lines_whose_receipt_was_lost_are_not_shown_again(host, bot, ann):
    room = to_room(id_of(host, "#0"))
    bot.post(room, "one")
    bot.step()
    assert ann.line() == "one"
    bot.post(room, "two")
    bot.close()
    bot.link()
    assert heard(bot, ann) == ["[Late] two"]


def test_a_batch_that_a_dead_link_delivers_after_all_is_not_shown_again(host, bot, ann):
    bot.post(to_room(id_of(host, "#0")), "one")
    straggler = bot.queue.next_batch()
    bot.close()
    bot.link()
    host.connect("GMBot").ask(straggler)
    assert heard(bot, ann) == ["one"]


def test_a_new_database_is_not_confused_by_the_relays_old_receipt(host, bot, ann):
    assert heard(bot, ann) == []
    bot.close()
    with closing(Bot(host).link()) as fresh:
        fresh.post(to_room(id_of(host, "#0")), "one")
        assert heard(fresh, ann) == ["one"]


def test_lines_wait_for_a_halted_relay_and_staff_are_told_how_to_start_it(host, bot, ann):
    relay, room = relay_of(host), to_room(id_of(host, "#0"))
    host.wizard.ask(f"@set {relay}=halt")
    bot.post(room, "one")
    bot.step()  # It is sent, and nothing answers.
    bot.step()
    advice = bot.trouble().text
    assert advice == f"The relay is halted. As a wizard, type: @set {relay}=!halt"
    host.wizard.ask(advice.partition("type: ")[2])
    bot.step()
    bot.hello()
    assert heard(bot, ann) == ["[Late] one"]


def test_a_player_can_be_left_out_of_a_line_to_the_room(host, bot, ann):
    bob = host.player("Bob")
    ann.ask()
    bot.post(to_room(id_of(host, "#0"), id_of(host, "*Ann")), "not for Ann")
    assert heard(bot, ann) == []
    assert bob.ask() == ["not for Ann"]


def test_a_line_for_an_earlier_holder_of_a_dbref_is_dropped(host, bot, ann):
    dbref, created = id_of(host, "*Ann").split(":")
    bot.post(to_player(f"{dbref}:{int(created) - 1}"), "a secret")
    assert heard(bot, ann) == []


def test_a_player_who_refuses_pages_still_gets_answers(host, bot, ann):
    ann.ask("@lock/page me=#0", "@set me=haven")
    bot.post(to_player(id_of(host, "*Ann")), "one")
    assert heard(bot, ann) == ["one"]


def test_an_aside_goes_first_and_only_once(host, bot, ann):
    player = to_player(id_of(host, "*Ann"))
    bot.post(player, "stored")
    bot.queue.aside(player, "urgent")
    assert heard(bot, ann) == ["urgent", "stored"]
    assert heard(bot, ann) == []


def test_the_relay_reports_a_quota_that_staff_have_changed(tmp_path):
    config = "command_quota_max 300\ncommand_quota_increment 10\ntimeslice 0.5"
    with TinyMUX(tmp_path, config) as host, closing(Bot(host)) as bot:
        install(host)
        hello = bot.connect().hello()
        assert (hello.burst, hello.rate) == (300, 20)
