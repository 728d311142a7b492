"""+draft: a GM's next pose, built while others write."""

from mushgm.core import speech
from mushgm.core.call import Call
from mushgm.core.command import Role, Topic
from mushgm.core.player_data import Draft, discard_draft, draft_of, keep_draft
from mushgm.core.values import Refusal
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
_FROM_ELSEWHERE = "It was begun in another scene, so read it with +draft before you send it."


@TOPIC.command(
    Role.GM,
    {"+draft <text>": "Add a paragraph to your draft."},
    example="+draft The door gives way.",
)
def add(call: Call) -> None:
    scene = call.the_scene().id
    draft = draft_of(call) or Draft("", scene)
    text = "\n".join(filter(None, (draft.text, substituted(call.raw))))
    limit = call.world.limits.draft_length
    if exceeds(len(text), limit):
        raise Refusal(
            f"A draft holds at most {limit:,} characters. Send this one with +draft/send."
        )
    keep_draft(call, Draft(text, draft.scene))
    advice = "+draft shows it." if draft.scene == scene else _FROM_ELSEWHERE
    call.tell(f"Added. Your draft has {len(text):,} characters. {advice}")


@TOPIC.command(Role.ANYONE, {"+draft": "Read your draft."})
def show(call: Call) -> None:
    if (draft := draft_of(call)) is None:
        call.tell(_EMPTY)
        return
    call.tell(Heading("Your draft"), Line(Kind.POSE, draft.text), "To send it: +draft/send")
    if call.is_gm:
        keep_draft(call, Draft(draft.text, call.the_scene().id))


@TOPIC.command(Role.GM, {"+draft/send": "Show it to the room, as an emit."})
def send(call: Call) -> None:
    draft = _take(call)
    if draft.scene != call.the_scene().id:
        raise Refusal(f"Your draft was not sent. {_FROM_ELSEWHERE}")
    speech.narrate(call, draft.text)


@TOPIC.command(Role.ANYONE, {"+draft/clear": "Throw it away. You are shown it one last time."})
def clear(call: Call) -> None:
    call.tell("Your draft is cleared. It read:", Line(Kind.POSE, _take(call).text))


def _take(call: Call) -> Draft:
    draft = draft_of(call)
    if draft is None or not draft.text:
        raise Refusal(_EMPTY)
    discard_draft(call)
    return draft
