import pytest

from mushgm import transcript

EXAMPLE = transcript.EXAMPLE_COMBAT.read_text(encoding="utf-8")


def test_the_example_combat():
    assert transcript.differences(transcript.read(EXAMPLE)) == []


def test_a_wrong_line_is_shown_in_a_diff():
    diff = transcript.differences(transcript.read(EXAMPLE.replace("2d6+1: 13.", "2d6+1: 12.")))
    changed = [line for line in diff[2:] if line[0] in "+-"]
    assert changed == ["-Player F rolls 2d6+1: 12.", "+Player F rolls 2d6+1: 13."]


def test_private_replies_count_only_if_there_are_any():
    assert transcript.differences(transcript.read("Ann> +hp\nAnn> +tn 8")) == []
    assert transcript.differences(transcript.read("Ann> +hp\n(to Ann) Wrong.\nAnn> +tn 8"))


def test_a_transcript_as_people_save_it():
    messy = "\ufeff" + EXAMPLE.replace("\n", " \r\n").replace("dice:", "Dice:").replace(
        " - ", " – "
    )
    assert transcript.differences(transcript.read(messy)) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("dice: 4\nAnn> +roll 2d6", "Line 2 rolls a d6, but the dice ran out."),
        ("dice: 7\nAnn> +roll d6", "Line 2 rolls a d6, but it has no face 7."),
        ("dice: four\nAnn> +roll d6", "Line 1: dice are whole numbers"),
        ("Just prose.", "There is no typed line."),
    ],
)
def test_a_faulty_transcript_names_its_line(text, cause):
    with pytest.raises(transcript.BadTranscript, match=cause):
        transcript.differences(transcript.read(text))
