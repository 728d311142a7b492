"""Private messages. They are never stored."""

from mushgm.core.call import Call
from mushgm.core.command import Doors, Role, Topic
from mushgm.core.matching import candidates, comma_list, match
from mushgm.core.speech import posed
from mushgm.core.values import LOCAL, Refusal
from mushgm.text.lookalikes import attributed, looks_official, marked
from mushgm.text.messages import Kind, Line
from mushgm.text.names import MAX_PLAYER_NAME, name_key, tidy_name
from mushgm.text.phrases import listed, quoted
from mushgm.text.typed import substituted

TOPIC = Topic(
    "pages",
    "Pages",
    "A page reaches a connected player in any room. It is never logged.",
    Doors.OWN_PORT,
)

MOST_RECIPIENTS = 20
_SHORTEST_START = 3


@TOPIC.command(
    Role.ANYONE,
    {
        "page <names>=<text>": "Send a private message. Start it with : to pose.",
        "page <text>": "Page whoever you paged last.",
        "page": "See who that was.",
    },
    example="page Bob=Are you ready?",
    aliases=("p",),
)
def page(call: Call) -> None:
    me = call.world.online[call.actor.id]
    typed, sign, text = call.raw.partition("=")
    if not sign:
        typed, text = "", call.raw
        _refuse_if_it_starts_with_a_name(call, text)
    people = _recipients(call, typed) if typed.strip() else me.last_paged
    if not people:
        raise call.mistake("You have paged nobody yet, so say who it is for.")
    names = listed(map(call.name, people))
    if not call.raw:
        call.tell(f"You last paged {names}.")
        return
    if not text.strip():
        raise call.mistake("The page is empty.")
    if gone := [call.name(person) for person in people if person not in call.world.online]:
        raise Refusal(f"Not connected: {listed(gone)}. Nothing was sent.")
    _send(call, people, names, substituted(text.strip()))
    call.afterwards(lambda: setattr(me, "last_paged", people))


def _send(call: Call, people: tuple[str, ...], names: str, text: str) -> None:
    sender = call.actor.name
    group = f"(To {names}) " if len(people) > 1 else ""
    is_pose = text.startswith((":", ";"))
    first, newline, rest = (posed(sender, text) if is_pose else text).partition("\n")
    if looks_official(first):
        first = marked(first, sender)
    body = first + newline + attributed(rest, sender)
    theirs = f"From afar, {body}" if is_pose else f"{sender} pages: {body}"
    mine = f"Long distance to {names}: {body}" if is_pose else f"You page {names}: {body}"
    call.tell(Line(Kind.PAGE, group + theirs), to=people)
    call.tell(Line(Kind.PAGE, mine))


def _online(call: Call) -> dict[str, str]:
    return {person: visitor.actor.name for person, visitor in call.world.online.items()}


def _recipients(call: Call, typed: str) -> tuple[str, ...]:
    names = comma_list(typed)
    if len(names) > MOST_RECIPIENTS:
        raise Refusal(f"A page goes to at most {MOST_RECIPIENTS} players.")
    return tuple(dict.fromkeys(_recipient(call, name) for name in names))


def _recipient(call: Call, typed: str) -> str:
    if typed.lower() == "me":
        return call.actor.id
    # A full name comes first, so that a page for Ann, who is offline, never reaches Anna.
    if known := call.world.people.named(LOCAL, name_key(tidy_name(typed))):
        return known
    online = _online(call)
    if not candidates(typed, online):
        raise Refusal(f"No connected player is called {quoted(typed)}. WHO lists them.")
    return match(typed, online, "connected player")


def _refuse_if_it_starts_with_a_name(call: Call, text: str) -> None:
    """Someone who forgot the = must not send their words to whoever they paged last."""
    words = [word.strip(",:;.!?") for word in text[: 2 * MAX_PLAYER_NAME].split()[:4]]
    if not words or text.startswith((":", ";")):
        return
    starts = (" ".join(words[:count]) for count in range(len(words), 0, -1))
    found = [
        known for start in starts if (known := call.world.people.named(LOCAL, name_key(start)))
    ]
    if not found and len(words[0]) >= _SHORTEST_START:
        found = candidates(words[0], _online(call))
    if found:
        name = call.name(found[0])
        raise Refusal(
            f'Nothing was sent. Type "page {name}=<text>" for {name},'
            ' or "page =<text>" for whoever you paged last.'
        )
