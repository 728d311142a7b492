"""Text crosses a real host, in either direction, without being evaluated."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mushgm.doors.bridge.replies import DIALECTS, to_player, to_room
from mushgm.doors.bridge.requests import TooLong
from tests.doors.bridge.rig import id_of
from tests.hosts import TinyMUX

AWKWARD = [
    "50% off",
    "%r %n %# %0 %q0 %cr %xh",
    "[OOC] [add(1,2)]",
    "add(1,2)",
    "{a} b} {",
    "a;b ; think x",
    "a, b,c",
    "(a (b) :)",
    "C:\\dice\\ x\\",
    "  runs   of spaces  ",
    "#1 ## #@ #$",
    "a|b | room #0:0|c",
    "~ ~t ~s ~n ~~st",
    "^ $ * ?",
    "END",
]
UNICODE = ["café Zoë ñ ÿ", "Łódź", "骰子", "🎲", "— “q” …"]

SOFTCODE = st.lists(
    st.sampled_from([*"\\%[]{}(),;|~#@$^*:= rtnsb01", "add(1,2)", "[name(me)]", "%#"])
    | st.characters(min_codepoint=32, max_codepoint=126),
    min_size=1,
    max_size=30,
).map("".join)

# One host serves every example, and there are few enough for its stock quota.
on_one_host = settings(max_examples=40, suppress_health_check=list(HealthCheck))
on_tinymux = pytest.mark.parametrize("host", [TinyMUX], indirect=True, ids=["tinymux"])


def shown(bot, player, audience, texts):
    bot.post(audience, *texts, "the end")
    bot.deliver()
    return player.until("the end")[:-1]


def test_awkward_replies_arrive_as_written(host, bot, ann):
    texts = [*AWKWARD, "a\ttab"]
    assert shown(bot, ann, to_player(id_of(host, "*Ann")), texts) == texts
    assert shown(bot, ann, to_room(id_of(host, "#0")), texts) == texts


def test_replies_beyond_ascii_arrive_as_well_as_the_host_can_show_them(host, bot, ann):
    seen = shown(bot, ann, to_player(id_of(host, "*Ann")), UNICODE)
    # PennMUSH runs here in the C locale, where it has no accents either.
    plainer = ["caf? Zo? ? ?", "L?dz", "??", "?", '-- "q" ...']
    assert seen == (plainer if host.kind == "pennmush" else UNICODE)
    if host.kind == "pennmush":  # Or where it has accents, it would send ÿ as a telnet command.
        assert "telnet" in host.wizard.think("terminfo(*GMBot)")


def test_any_reply_arrives_as_written(host, bot, ann):
    audience = to_player(id_of(host, "*Ann"))

    @on_one_host
    @given(st.lists(SOFTCODE, min_size=10, max_size=30))
    def check(texts):
        assert shown(bot, ann, audience, texts) == texts

    check()


def test_no_character_can_end_the_bots_line_or_colour_it(host, bot, ann):
    texts = ["a\r\nthink b\x00\x1b[31m\uf501c", ""]
    assert shown(bot, ann, to_player(id_of(host, "*Ann")), texts) == ["a??think b??[31m?c", " "]


@pytest.mark.parametrize("word", ["plain", "[%]", "骰子"])
def test_a_line_longer_than_the_host_takes_arrives_in_marked_pieces(host, bot, ann, word):
    first, *rest = shown(bot, ann, to_player(id_of(host, "*Ann")), [" ".join([word] * 3000)])
    assert rest
    assert all(piece.startswith("... ") for piece in rest)
    assert sum(len(piece.removeprefix("... ").split()) for piece in [first, *rest]) == 3000
    assert max(map(len, bot.typed)) <= DIALECTS[host.kind].line_bytes


def test_many_audiences_are_served_in_order(host, bot, ann):
    audiences = [to_player(id_of(host, "*Ann")), to_room(id_of(host, "#0"))]
    for number in range(300):
        bot.post(audiences[number % 2], str(number))
    assert shown(bot, ann, audiences[0], []) == [str(number) for number in range(300)]


def typed(bot, player, text):
    # PennMUSH evaluates what a player types, with the player's rights, unless it starts with ].
    player.send(f"{']' if bot.host.kind == 'pennmush' else ''}+roll <{text}>")
    return bot.request().text[2:-1]


def test_awkward_commands_arrive_as_typed(host, bot, ann):
    texts = AWKWARD if host.kind == "pennmush" else AWKWARD + UNICODE
    straightened = str.maketrans("“”", '""') if host.kind == "rhostmush" else {}
    assert [typed(bot, ann, text) for text in texts] == [it.translate(straightened) for it in texts]


def test_any_command_arrives_as_typed(bot, ann):
    @on_one_host
    @given(SOFTCODE)
    def check(text):
        assert typed(bot, ann, text) == text

    check()


def test_a_name_is_only_text(host, bot, ann):
    host.wizard.ask("@name #0=Deck (B), ~t 5", "@name *Ann=Ann_O'Day")
    ann.send("+roll")
    origin = bot.request().origin
    assert (origin.who.name, origin.room.name) == ("Ann_O'Day", "Deck (B), ~t 5")


@on_tinymux
def test_a_command_that_the_host_cuts_short_is_not_run(bot, ann):
    ann.send("+draft " + "x" * 7950)
    assert isinstance(bot.request(), TooLong)


@on_tinymux
def test_a_long_command_in_a_crowd_loses_only_part_of_the_crowd(host, bot, ann):
    crowd = {host.player(f"Onlooker{number}").name for number in range(12)} | {"Ann"}
    ann.send("+draft " + "x" * 7600)
    command = bot.request()
    assert command.text == " " + "x" * 7600
    assert set() < {named.name for named in command.present} < crowd
