"""+challenge: what stands in the players' way."""

from collections.abc import Mapping

from mushgm.core.arguments import BadValue, adjusted, assignment, is_signed, number
from mushgm.core.command import Role, Topic
from mushgm.core.values import Refusal
from mushgm.rules.onfoot import challenges
from mushgm.rules.onfoot.state import Challenge, Phase
from mushgm.systems.onfoot.bout import Bout, on_foot
from mushgm.systems.onfoot.challenge_text import built, challenge_line, read_line
from mushgm.systems.onfoot.narration import challenge_lines
from mushgm.systems.onfoot.posting import namesake, post_all, warn_of_healing
from mushgm.systems.onfoot.refusals import NO_CHALLENGE
from mushgm.text.messages import Kind, Line
from mushgm.text.phrases import listed

TOPIC = Topic(
    "challenges",
    "Challenges",
    """A challenge has stats, a TN, the successes that it needs in one round, and HP. A round with
enough successes takes off 1 HP. Fewer are lost, and more count for nothing.

Its cost is what a round costs in which it is not met: retry (nothing), hp (everyone loses 1),
toll (everyone loses 1, and it gives way), morale (the party loses 1) or close (once tried, it
ends unsolved). End the line with it, as in: +challenge Fire=PIL 7, 3, 2, cost hp""",
)

MOST_EASING = 10


@TOPIC.command(Role.ANYONE, {"+challenge": "Show the challenge lines."}, aliases=("+challenges",))
@on_foot
def show_challenges(bout: Bout) -> None:
    call = bout.call
    standing = bout.fight.standing if call.scene else []
    if not standing:
        call.tell(NO_CHALLENGE)
    for challenge in standing:
        line, *reasons = challenge_lines([challenge])
        if challenge.hidden and call.reader().sees_secrets:
            line = Line(Kind.CHALLENGE, f"{challenge_line(challenge, reveal=True)} (TN hidden)")
        call.tell(line, *reasons)


@TOPIC.command(
    Role.FIRST_GM,
    {
        "+challenge <challenge line>": "Post a challenge, or update the one of that name.",
        "+challenge <name>=<stats> <TN>, <successes>, <HP>": "The same, for short.",
    },
    example="+challenge Door (SKL 7) - 2 successes, 1 HP",
)
@on_foot
def post(bout: Bout) -> None:
    _post(bout, read_line(bout.call.args))


@TOPIC.command(
    Role.FIRST_GM,
    {"+challenge/hidden <challenge line>": "Post one whose TN players see as ?."},
    example="+challenge/hidden Safe (INT 11) - 1 successes, 1 HP",
)
@on_foot
def post_hidden(bout: Bout) -> None:
    _post(bout, read_line(bout.call.args) | {"hidden": "on"})


@TOPIC.command(
    Role.GM,
    {
        "+challenge/set <name>/<field>=<value>": "Change its name, stats, tn, successes,"
        " hp (3 or 1/3), cost or hidden (on or off). +1 or -1 adjusts a number."
    },
    example="+challenge/set Door/tn=8",
)
@on_foot
def set_field(bout: Bout) -> None:
    target, value = assignment(bout.call)
    name, slash, field = target.partition("/")
    if not slash:
        raise BadValue("Name the field after a slash.")
    old = bout.challenge(name)
    field = field.strip().lower()
    new = built({field: _outright(old, field, value)}, old)
    if (twin := namesake(bout.fight, new.name)) and twin.id != old.id:
        raise Refusal(f"Another challenge is already called {twin.name}.")
    if new.name != old.name:
        bout.call.announce(f"{bout.call.actor.name} renames the challenge {old.name}.")
    post_all(bout, bout.fight, [new], f"changed {new.name}")


@TOPIC.command(
    Role.GM,
    {"+challenge/remove <name>": "Take it away. Actions spent on it this round are given back."},
    example="+challenge/remove Door",
)
@on_foot
def remove(bout: Bout) -> None:
    call, fight = bout.call, bout.fight
    challenge = bout.challenge(call.args)
    bout.keep(challenges.remove(fight, challenge), f"removed {challenge.name}")
    call.announce(f"{call.actor.name} removes the challenge {challenge.name}.")
    freed = [call.name(each.player) for each in fight.actions if each.challenge == challenge.id]
    if freed and fight.phase is Phase.ACTIONS:
        call.announce(f"That gives {listed(freed)} their action back.")


@TOPIC.command(
    Role.GM, {"+challenge/win <name>": "Declare it overcome."}, example="+challenge/win Door"
)
@on_foot
def declare_overcome(bout: Bout) -> None:
    challenge = bout.challenge(bout.call.args)
    bout.keep(challenges.overcome(bout.fight, challenge), f"declared {challenge.name} overcome")
    bout.call.announce(f"{challenge.name} is overcome!")


@TOPIC.command(
    Role.GM,
    {"+challenge/ease <name>=<n>": "Lower its TN for the open actions, or else the next round's."},
    example="+challenge/ease Johny=1",
)
@on_foot
def ease(bout: Bout) -> None:
    name, amount = assignment(bout.call)
    challenge = bout.challenge(name)
    by = abs(number(amount, "The easing", -MOST_EASING, MOST_EASING))
    fight = challenges.ease(bout.fight, challenge, by)
    bout.keep(fight, f"eased {challenge.name} by {by}")
    if fight.phase is Phase.ACTIONS:
        for line in challenge_lines(each for each in fight.standing if each.id == challenge.id):
            bout.call.show(line)
    else:
        bout.call.announce(
            f"{challenge.name}: its TN is {by} lower next round, by the GM's easing."
        )


def _post(bout: Bout, fields: Mapping[str, str]) -> None:
    bout.begin()
    before = bout.fight
    old = namesake(before, fields["name"])
    if old:
        # A line that is pasted back shows what easing and sizing made of it, which are no change.
        shown = {"tn": str(old.tn_in_force), "successes": str(old.successes)}
        fields = {key: value for key, value in fields.items() if value != shown.get(key)}
    challenge = built({**fields, "name": old.name} if old else fields, old)
    post_all(bout, before, [challenge], f"{'changed' if old else 'posted'} {challenge.name}")
    warn_of_healing(bout, before)


def _outright(old: Challenge, field: str, value: str) -> str:
    """What a field is to be. A signed number adjusts it, as with +hp."""
    if field == "hp" and is_signed(value):
        left = int(adjusted(value, old.hp))
        return f"{left}/{max(left, old.full_hp)}"
    now = {"tn": old.tn, "successes": old.successes}
    return adjusted(value, now[field]) if field in now else value
