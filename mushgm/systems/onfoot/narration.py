"""The words for what the rules say happened."""

from collections.abc import Callable, Iterable, Iterator

from mushgm.rules.onfoot.events import (
    Attacked,
    ChallengeHeld,
    ChallengeHurt,
    CostPaid,
    Defended,
    Event,
    Judged,
    Keep,
    RoundBegan,
    Threw,
)
from mushgm.rules.onfoot.state import Action, Challenge, Cost, Deed, Fight, Player, Relief, Throw
from mushgm.rules.onfoot.stats import MODIFIER_WITHOUT_SHEET
from mushgm.text.messages import Kind, Line, books
from mushgm.text.phrases import counted, listed

from .challenge_text import challenge_line, stats_text
from .words import STAT_NAMES

Namer = Callable[[str], str]

COSTS = {
    Cost.RETRY: "nothing happens",
    Cost.HP: "everyone loses 1 HP",
    Cost.TOLL: "everyone loses 1 HP, and it gives way",
    Cost.MORALE: "the party loses 1 morale",
    Cost.CLOSE: "it ends unsolved, once tried",
}
_KEEPS = {Keep.ONLY: "", Keep.HIGHER: ", higher of two rolls", Keep.LOWER: ", lower of two rolls"}
_HELP_AND_HINDRANCE = {
    (Deed.ASSIST, True): "assists against {}: the next attempt's TN is 1 lower.",
    (Deed.ASSIST, False): "fails to assist against {}: no effect.",
    (Deed.HINDER, True): "hinders {}: its TN is 1 lower next round.",
    (Deed.HINDER, False): "fails to hinder {}: no effect.",
    (Deed.SPOIL, True): "spoils the aim of {}: the next attack keeps the lower of two rolls.",
    (Deed.SPOIL, False): "fails to hinder {}: no effect.",
}
_DEEDS = {
    Deed.ATTEMPT: "against",
    Deed.ASSIST: "to assist against",
    Deed.HINDER: "to hinder",
    Deed.SPOIL: "to spoil the aim of",
}


def narrated(events: Iterable[Event], fight: Fight, name: Namer, gm: str) -> Iterator[Line]:
    for event in events:
        match event:
            case Threw(player, throw):
                yield _roll_line(name(player), throw)
            case Judged():
                yield books(_verdict(event, name(event.action.player)))
            case ChallengeHurt(foe):
                yield books(f"{foe.name} loses 1 HP: {foe.hp}/{foe.full_hp} left.")
                if foe.hp == 0:
                    yield books(f"{foe.name} is overcome!")
            case ChallengeHeld(foe, successes):
                yield books(f"{foe.name} holds: {successes} of {foe.successes}.")
            case CostPaid():
                yield from map(books, _costs(event, fight, name))
            case Attacked():
                yield from _attack(event, name, gm)
            case Defended():
                yield from map(books, _defence(event, name))
            case RoundBegan(number):
                yield books(f"Round {number} begins.")
                yield from challenge_lines(fight.standing)


def challenge_lines(challenges: Iterable[Challenge]) -> Iterator[Line]:
    for challenge in challenges:
        yield Line(Kind.CHALLENGE, challenge_line(challenge))
        if challenge.relief.total:
            yield books(f"{challenge.name}: its {_relief_text(challenge.relief)}.")


def _relief_text(relief: Relief) -> str:
    causes = ["interference"] * relief.hindered + ["the GM's easing"] * bool(relief.eased)
    return f"TN is {relief.total} lower this round, by {listed(causes)}"


def action_text(action: Action, fight: Fight) -> str:
    """What follows a player's name, as in "rolled 10 against Door"."""
    challenge = fight.challenge(action.challenge)
    if action.throw is None or challenge is None:
        return "passed"
    return f"rolled {action.throw.total} {_DEEDS[action.deed]} {challenge.name}"


def _hp_text(players: Iterable[Player], name: Namer) -> str:
    return ", ".join(f"{name(player.id)} {player.hp} HP" for player in players)


def down_text(players: Iterable[Player], name: Namer) -> list[str]:
    down = [name(player.id) for player in players if player.hp == 0]
    return [f"{listed(down)} {'is' if len(down) == 1 else 'are'} down!"] if down else []


def _roll_line(roller: str, throw: Throw) -> Line:
    text = f"{roller} rolls 2d6{throw.modifier:+}: {throw.total}."
    return Line(Kind.ROLL, text, f"{throw.faces[0]} {throw.faces[1]}")


def _verdict(judged: Judged, player: str) -> str:
    action, challenge = judged.action, judged.challenge
    if action.deed is Deed.ATTEMPT:
        verb = "succeeds" if action.success else "fails"
        text = f"{verb} against {challenge.name}: {judged.successes} of {challenge.successes}."
        if judged.already_met:
            text += " It was already met."
        elif judged.successes == challenge.successes:
            text += " Met!"
        if action.assists:
            text += f" ({counted(action.assists, 'assist')} spent.)"
    else:
        text = _HELP_AND_HINDRANCE[action.deed, action.success].format(challenge.name)
    if judged.off_sheet and action.throw:
        wanted = stats_text(challenge) if action.deed is Deed.ATTEMPT else "modifier"
        text += f" ({action.throw.modifier:+} matches no {wanted} on their sheet.)"
    return f"{player} {text}"


def _costs(paid: CostPaid, fight: Fight, name: Namer) -> list[str]:
    causes = listed(challenge.name for challenge in paid.challenges)
    alone = len(paid.challenges) == 1
    if paid.cost is Cost.CLOSE:
        return [f"{causes} {'ends' if alone else 'end'} unsolved."]
    if paid.cost is Cost.MORALE:
        return [f"Failing {causes} costs 1 morale: {paid.morale}/{fight.full_morale} left."]
    lines = [f"{causes} {'gives' if alone else 'give'} way."] if paid.cost is Cost.TOLL else []
    if paid.hurt:
        lines.insert(0, f"Failing {causes} costs everyone 1 HP: {_hp_text(paid.hurt, name)}.")
    return lines + down_text(paid.hurt, name)


def _attack(attack: Attacked, name: Namer, gm: str) -> Iterator[Line]:
    kind = f"Opening {attack.reach}" if attack.opening else attack.reach.capitalize()
    targets = f" on {listed(map(name, attack.targets))}" if attack.targets else ""
    stat = attack.reach.defence
    yield books(
        f"{kind} attack{targets}{_KEEPS[attack.keep]}. Roll {STAT_NAMES[stat]} ({stat}) to defend."
    )
    for throw in attack.throws:
        yield _roll_line(gm, throw)
    yield books(f'{gm} says, "Target Number is {attack.tn}"')


def _defence(defended: Defended, name: Namer) -> list[str]:
    player = defended.player
    text = f"is hit. Down to {player.hp} HP." if defended.hit else "is safe."
    if defended.assumed:
        text += f" (No sheet, so {MODIFIER_WITHOUT_SHEET:+} was used.)"
    if defended.off_sheet:
        text += " (That modifier is not the one on their sheet.)"
    return [f"{name(player.id)} {text}", *down_text([player], name)]
