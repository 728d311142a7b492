"""Players' own words: poses, says and chatter, none of which may pass for ours."""

from mushgm.text.lookalikes import attributed, looks_official, marked
from mushgm.text.messages import Event, Kind, Line
from mushgm.text.typed import cleaned, substituted, unquoted

from .call import Call
from .drawing import POSED, Posed
from .scenes import take_part


def posed(name: str, text: str) -> str:
    """`:waves` or `;'s dog barks`, as on any MUSH."""
    return name + text[1:] if text.startswith(";") else f"{name} {text[1:].lstrip()}"


def narrate(call: Call, prose: str, *, own_words: str = "") -> None:
    """Add to the story. The typist is shown `own_words` instead, if there are any."""
    call.show(_pose(call, prose), unless=call.actor.id if own_words else None)
    if own_words:
        call.tell(Line(Kind.POSE, own_words))
    _count_as_pose(call)


def overhear(call: Call, prose: str) -> None:
    """Log a pose that a host's room has already seen."""
    if prose := cleaned(prose):
        call.log(_pose(call, prose))
        _count_as_pose(call)


def set_recorded(call: Call, recorded: bool) -> None:
    """Say whether this room's poses reach mushgm, so that the board knows to show them."""
    if call.place.recorded != recorded and call.me == call.actor.id:
        call.world.rooms.set_recorded(call.place.number, recorded)
        call.afterwards(lambda: setattr(call.place, "recorded", recorded))


def chatter(call: Call, text: str, *, may_pose: bool = True) -> Line:
    """An out-of-character line by the typist."""
    name = call.actor.name
    is_pose = may_pose and text.startswith((":", ";"))
    prose = posed(call.speaker, text) if is_pose else f'{call.speaker} says, "{unquoted(text)}"'
    first, newline, rest = substituted(prose).partition("\n")
    # Speech is fenced by its quotes. A pose has the very shape of a verdict.
    forged = looks_official(first, after_tag=is_pose)
    first = marked(f"[OOC] {first}", name) if forged else f"[OOC] {first}"
    return Line(Kind.OOC, first + newline + attributed(rest, name), event=Event("ooc", (call.me,)))


def remark(call: Call, note: str) -> None:
    """Say the note that came with a roll, if there was one."""
    if note:
        call.show(chatter(call, note, may_pose=False))


def _pose(call: Call, prose: str) -> Line:
    return Line(Kind.POSE, attributed(prose, call.actor.name), event=Event("pose", (call.me,)))


def _count_as_pose(call: Call) -> None:
    if scene := call.scene:
        take_part(call, [call.actor.id])
        last = Posed(call.now, scene.beat, call.seq)
        call.world.scenes.keep_note(scene.id, POSED, call.me, last)
