"""say, pose, @emit and ooc."""

from mushgm.core.engine.system_context import hear_ooc
from mushgm.core.model.command import Doors, Role, Topic
from mushgm.core.people import speech
from mushgm.core.state.call import Call
from mushgm.text.colour import Prose
from mushgm.text.mush_codes import read_codes
from mushgm.text.spoken import QUOTES, is_smiley, posed, unquoted

TOPIC = Topic(
    "talking",
    "Talking",
    """In any of these, %r starts a new line, %t is a tab, %b a space and %% a percent sign.
For colour, write %ch%crred%cn or [ansi(hr,red)]. Everything else arrives as you typed it.

A line that could pass for a roll, a result or another player's words is marked with its writer's
name.""",
    Doors.NOT_HOSTS,
)


@TOPIC.command(Role.ANYONE, {"say <text>": 'Speak. " does the same.'}, example="say Hold the door!")
def say(call: Call) -> None:
    _say(call, unquoted(_words(call)))


@TOPIC.command(
    Role.ANYONE,
    {'" <text>': "The same as say."},
    example='"Hold the door!',
    aliases=tuple(QUOTES[1:]),
    twin_of="say",
)
def say_in_quotes(call: Call) -> None:
    _say(call, unquoted(_words(call), opened=True))


@TOPIC.command(
    Role.ANYONE, {"pose <text>": "Act. : does the same."}, example=":waves.", aliases=(":", "emote")
)
def pose(call: Call) -> None:
    _pose(call, f":{call.raw}")


@TOPIC.command(
    Role.ANYONE, {"; <text>": "Pose with no space after your name."}, example=";'s dog barks."
)
def pose_closely(call: Call) -> None:
    _pose(call, f";{call.raw}")


@TOPIC.command(
    Role.ANYONE,
    {"@emit <text>": "Show the room the text alone."},
    example="@emit Rain drums on the roof.",
    aliases=("\\\\", "\\"),
)
def emit(call: Call) -> None:
    _narrate(call, _words(call))


@TOPIC.command(
    Role.ANYONE,
    {"ooc <text>": "Speak out of character. ooc :<text> poses."},
    example="ooc Johny, with gun",
    aliases=("+ooc",),
)
def speak_out_of_character(call: Call) -> None:
    line = speech.chatter(call, call.raw)
    call.show(line)
    hear_ooc(call, _words(call).text)
    if call.change and call.is_gm:
        speech.vouch_for(call, line, call.raw)


def _words(call: Call) -> Prose:
    words = read_codes(call.raw)
    if not words.text:
        raise call.mistake("That holds colour codes, but no words.")
    return words


def _say(call: Call, words: Prose) -> None:
    own_words = words.between('You say, "', '"') if call.me == call.actor.id else None
    _narrate(call, words.between(f'{call.speaker} says, "', '"'), own_words)


def _pose(call: Call, typed: str) -> None:
    _narrate(call, posed(call.speaker, read_codes(typed)))
    if is_smiley(typed) and not typed[-1].isdigit():
        call.tell(f"That was read as a pose. To send the smiley: ooc {typed}")


def _narrate(call: Call, prose: Prose, own_words: Prose | None = None) -> None:
    speech.set_recorded(call, True)
    speech.narrate(call, prose, own_words=own_words)
