"""+draft: a GM's next pose, built while others write."""

from mushgm.game import speech
from mushgm.game.call import Call
from mushgm.game.command import Role, Topic
from mushgm.game.values import Refusal
from mushgm.settings import exceeds
from mushgm.text.messages import Heading, Kind, Line
from mushgm.text.typed import substituted

TOPIC = Topic(
    "drafts",
    "Drafts",
    """Players roll before they pose, so a GM can write the reply while the poses come in. Each GM
has their own draft. Nobody else can see it, and it survives a dropped link.""",
)

_EMPTY = "Your draft is empty. A GM adds to it with: +draft The door gives way."


@TOPIC.command(
    Role.GM,
    {"+draft <text>": "Add a paragraph to your draft."},
    example="+draft The door gives way.",
)
def add(call: Call) -> None:
    draft = "\n".join(filter(None, (_draft(call), substituted(call.raw))))
    limit = call.world.limits.draft_length
    if exceeds(len(draft), limit):
        raise Refusal(
            f"A draft holds at most {limit:,} characters. Send this one with +draft/send."
        )
    call.world.people.keep(call.actor.realm, call.actor.id, "draft", draft)
    call.tell(f"Added. Your draft has {len(draft):,} characters. +draft shows it.")


@TOPIC.command(Role.ANYONE, {"+draft": "Read your draft."})
def show(call: Call) -> None:
    if draft := _draft(call):
        call.tell(Heading("Your draft"), Line(Kind.POSE, draft), "To send it: +draft/send")
    else:
        call.tell(_EMPTY)


@TOPIC.command(Role.GM, {"+draft/send": "Show it to the room, as an emit."})
def send(call: Call) -> None:
    speech.narrate(call, _take(call))


@TOPIC.command(Role.ANYONE, {"+draft/clear": "Throw it away. You are shown it one last time."})
def clear(call: Call) -> None:
    call.tell("Your draft is cleared. It read:", Line(Kind.POSE, _take(call)))


def _draft(call: Call) -> str:
    return call.world.people.fetch(call.actor.realm, call.actor.id, "draft", str) or ""


def _take(call: Call) -> str:
    if not (draft := _draft(call)):
        raise Refusal(_EMPTY)
    call.world.people.discard(call.actor.realm, call.actor.id, "draft")
    return draft
