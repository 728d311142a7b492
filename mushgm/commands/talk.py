"""say, pose, @emit and ooc."""

from mushgm.core import speech
from mushgm.core.call import Call
from mushgm.core.command import Doors, Role, Topic
from mushgm.core.system_context import hear_ooc
from mushgm.text.typed import substituted

TOPIC = Topic(
    "talking",
    "Talking",
    """In any of these, %r starts a new line, %t is a tab, %b a space and %% a percent sign.
Everything else arrives as you typed it.

A line that looks like one of mushgm's own, such as a roll, is marked with its writer's name.""",
    Doors.NOT_HOSTS,
)

_QUOTES = '"“”'


@TOPIC.command(
    Role.ANYONE,
    {"say <text>": 'Speak. " does the same.'},
    example="say Hold the door!",
    aliases=tuple(_QUOTES),
)
def say(call: Call) -> None:
    text = substituted(call.raw).strip(" ")
    # Writers close the quote that the shorthand opened.
    if text.endswith(tuple(_QUOTES)) and sum(map(text.count, _QUOTES)) == 1:
        text = text[:-1]
    _narrate(
        call, f'{call.speaker} says, "{text}"', f'You say, "{text}"' * (call.me == call.actor.id)
    )


@TOPIC.command(
    Role.ANYONE, {"pose <text>": "Act. : does the same."}, example=":waves.", aliases=(":", "emote")
)
def pose(call: Call) -> None:
    _narrate(call, speech.posed(call.speaker, f":{substituted(call.raw)}"))


@TOPIC.command(
    Role.ANYONE, {"; <text>": "Pose with no space after your name."}, example=";'s dog barks."
)
def pose_closely(call: Call) -> None:
    _narrate(call, speech.posed(call.speaker, f";{substituted(call.raw)}"))


@TOPIC.command(
    Role.ANYONE,
    {"@emit <text>": "Show the room the text alone."},
    example="@emit Rain drums on the roof.",
    aliases=("\\\\", "\\"),
)
def emit(call: Call) -> None:
    _narrate(call, substituted(call.raw))


@TOPIC.command(
    Role.ANYONE,
    {"ooc <text>": "Speak out of character. ooc :<text> poses."},
    example="ooc Johny, with gun",
    aliases=("+ooc",),
)
def speak_out_of_character(call: Call) -> None:
    call.show(speech.chatter(call, call.raw))
    hear_ooc(call, call.raw)


def _narrate(call: Call, prose: str, own_words: str = "") -> None:
    speech.set_recorded(call, True)
    speech.narrate(call, prose, own_words=own_words)
