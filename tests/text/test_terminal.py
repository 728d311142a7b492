from hypothesis import given
from hypothesis import strategies as st

from mushgm.text.columns import width_of
from mushgm.text.messages import Heading, Kind, Line, Table, paragraph
from mushgm.text.terminal import Style, render

PARTY = Table(("Player", "HP"), (("剣士", "3/3"), ("Zoë", "2/3")))
ROLL = Line(Kind.ROLL, "Ann rolls 2d6+4: 11.", "3 4")

texts = st.text("ab 剣é-", max_size=60)


def test_wide_letters_and_their_stand_ins_keep_columns_in_line():
    assert render([PARTY]) == ["Player  HP", "剣士    3/3", "Zoë     2/3"]
    assert render([PARTY], Style(encoding="ascii")) == ["Player  HP", "??      3/3", "Zoe     2/3"]


def test_a_screen_reader_gets_sentences_and_no_ruled_lines():
    lines = render([Heading("Docks"), PARTY], Style(screen_reader=True))
    assert lines == ["Docks", "剣士: HP 3/3", "Zoë: HP 2/3"]


def test_colour_and_faces_are_the_readers_choice():
    assert render([ROLL]) == ["Ann rolls 2d6+4: 11."]
    assert render([ROLL], Style(colour=True, dice=True)) == [
        "\x1b[1mAnn rolls 2d6+4: 11.\x1b[0m",
        "  Dice: 3 4",
    ]


def test_prose_is_never_wrapped_and_carries_no_control_code():
    assert render([Line(Kind.POSE, "word " * 99 + "\x1b[2J\x07")], Style(width=20)) == [
        "word " * 99 + "[2J"
    ]


@given(st.lists(st.tuples(texts, texts, texts), min_size=1, max_size=3), texts, st.integers(20, 90))
def test_everything_else_fits_the_width_and_loses_no_letter(rows, text, width):
    blocks = [Heading(text), Table(("", "", ""), tuple(rows)), paragraph(text, 4)]
    lines = render(blocks, Style(width=width))
    assert all(width_of(line) <= width for line in lines)
    assert "".join(lines).count("剣") == (2 * text + "".join(map("".join, rows))).count("剣")
