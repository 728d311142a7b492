from typing import Annotated, Literal, NewType

import pytest
from attrs import frozen
from hypothesis import given
from hypothesis import strategies as st

from mushgm.validation import Invalid, Validator

Name = NewType("Name", str)
Dice = Annotated[int, "dice"]


@frozen
class Foe:
    name: Name
    dice: Dice | None = None
    size: Literal["small", "large"] = "small"


@frozen
class Fight:
    title: str
    foes: tuple[Foe, ...]
    rounds: int = 1
    hidden: bool = False


def name(value):
    if not (isinstance(value, str) and value):
        raise Invalid("must be a name.")
    return value.title()


def read(value):
    return Validator({Name: name, Dice: lambda dice: len(str(dice))}).read(
        value, Fight, "The fight"
    )


def test_good_data_becomes_its_classes():
    foes = [{"name": "orc", "size": "LARGE", "dice": "ooo"}, {"name": "rat", "dice": None}]
    assert read({"title": "Pit", "foes": foes}) == Fight(
        "Pit", (Foe("Orc", 3, "large"), Foe("Rat"))
    )


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"title": 7}, "title must be a string."),
        ({"rounds": "7"}, "rounds must be a whole number."),
        ({"rounds": True}, "rounds must be a whole number."),
        ({"hidden": 1}, "hidden must be true or false."),
        ({"foes": "orc"}, "foes must be a list."),
        ({"foes": ["orc"]}, "foes[0] must be an object with name."),
        ({"foes": [{"name": "a"}, {}]}, "foes[1] lacks name."),
        ({"foes": [{"name": ""}]}, "foes[0].name must be a name."),
        ({"foes": [{"name": "a", "size": 2}]}, "foes[0].size must be small or large."),
        (
            {"hiden": True},
            'The fight has the unknown key "hiden". It takes title, foes, rounds and hidden.',
        ),
    ],
)
def test_a_mistake_is_named_with_its_place(change, said):
    with pytest.raises(Invalid) as mistake:
        read({"title": "Pit", "foes": []} | change)
    assert str(mistake.value) == said


def test_a_readers_other_errors_pass_through():
    with pytest.raises(ZeroDivisionError):
        Validator({Name: lambda _: 1 / 0}).read({"name": "orc"}, Foe)


_KEYS = st.sampled_from(["title", "foes", "name", "size", "rounds"])


@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.text(max_size=2),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_KEYS, inner),
        max_leaves=8,
    )
)
def test_any_data_is_read_or_refused_in_a_sentence(foes):
    try:
        outcome = read({"title": "Pit", "foes": foes})
    except Invalid as mistake:
        outcome = str(mistake)
    assert isinstance(outcome, Fight) or outcome.startswith("foes")
