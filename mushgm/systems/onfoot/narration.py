"""The words for what the rules say happened."""

from collections.abc import Callable, Iterable
from typing import Any

from mushgm.plugin import counted, listed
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
from mushgm.rules.onfoot.state import Action, Challenge, Cost, Deed, Fight, Player, Throw
from mushgm.rules.onfoot.stats import MODIFIER_WITHOUT_SHEET

from .challenge_text import line_values, stats_text
from .events import Said
from .kinds import OnFoot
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
_VERDICTS = {
    Deed.ATTEMPT: (Said.FAILURE, Said.SUCCESS),
    Deed.ASSIST: (Said.ASSIST_FAILED, Said.ASSISTED),
    Deed.HINDER: (Said.HINDER_FAILED, Said.HINDERED),
    Deed.SPOIL: (Said.HINDER_FAILED, Said.SPOILED),
}
_DEEDS = {
    Deed.ATTEMPT: "against",
    Deed.ASSIST: "to assist against",
    Deed.HINDER: "to hinder",
    Deed.SPOIL: "to spoil the aim of",
}


def narrate(context: OnFoot, events: Iterable[Event], fight: Fight) -> None:
    for event in events:
        match event:
            case Threw(player, throw):
                _roll(context, player, throw)
            case Judged():
                _verdict(context, event)
            case ChallengeHurt(foe):
                context.emit(Said.CHALLENGE_HURT, name=foe.name, hp=foe.hp, full_hp=foe.full_hp)
                if foe.hp == 0:
                    context.emit(Said.OVERCOME, name=foe.name)
            case ChallengeHeld(foe, successes):
                context.emit(
                    Said.CHALLENGE_HELD, name=foe.name, successes=successes, needed=foe.successes
                )
            case CostPaid():
                _costs(context, event, fight)
            case Attacked():
                _attack(context, event)
            case Defended():
                _defence(context, event)
            case RoundBegan(number):
                context.emit(Said.ROUND_BEGAN, round=number)
                show_challenges(context, fight.standing)


def show_challenges(context: OnFoot, challenges: Iterable[Challenge]) -> None:
    for challenge in challenges:
        context.emit(Said.CHALLENGE, **line_values(challenge))
        if challenge.relief.total:
            context.emit(Said.TN_LOWER, **relief_values(challenge))


def relief_values(challenge: Challenge) -> dict[str, Any]:
    relief = challenge.relief
    causes = ["interference"] * relief.hindered + ["the GM's easing"] * bool(relief.eased)
    return {"name": challenge.name, "by": relief.total, "causes": listed(causes)}


def action_text(action: Action, fight: Fight) -> str:
    """What follows a player's name, as in "rolled 10 against Door"."""
    challenge = fight.challenge(action.challenge)
    if action.throw is None or challenge is None:
        return "passed"
    return f"rolled {action.throw.total} {_DEEDS[action.deed]} {challenge.name}"


def announce_down(context: OnFoot, players: Iterable[Player]) -> None:
    if down := [player.id for player in players if player.hp == 0]:
        context.emit(Said.DOWN if len(down) == 1 else Said.SEVERAL_DOWN, who=down)


def _roll(context: OnFoot, roller: str, throw: Throw) -> None:
    expression = f"2d6{throw.modifier:+}"
    context.emit(Said.ROLL, who=roller, dice=throw.faces, expression=expression, total=throw.total)


def _verdict(context: OnFoot, judged: Judged) -> None:
    action, challenge = judged.action, judged.challenge
    remarks = ""
    if action.deed is Deed.ATTEMPT:
        if judged.already_met:
            remarks += " It was already met."
        elif judged.successes == challenge.successes:
            remarks += " Met!"
        if action.assists:
            remarks += f" ({counted(action.assists, 'assist')} spent.)"
    if action.throw and action.throw.stated:
        remarks += f" (A stated {action.throw.stated:+}.)"
    if judged.off_sheet and action.throw:
        wanted = stats_text(challenge) if action.deed is Deed.ATTEMPT else "modifier"
        remarks += f" ({action.throw.modifier:+} matches no {wanted} on their sheet.)"
    context.emit(
        _VERDICTS[action.deed][action.success],
        who=action.player,
        name=challenge.name,
        successes=judged.successes,
        needed=challenge.successes,
        remarks=remarks,
    )


def _costs(context: OnFoot, paid: CostPaid, fight: Fight) -> None:
    names = listed(challenge.name for challenge in paid.challenges)
    alone = len(paid.challenges) == 1
    if paid.cost is Cost.CLOSE:
        context.emit(Said.ENDED_UNSOLVED, names=names, ends="ends" if alone else "end")
    if paid.cost is Cost.MORALE:
        morale, full = paid.morale or 0, fight.full_morale
        context.emit(Said.COST_MORALE, names=names, morale=morale, full_morale=full)
    if paid.hurt:
        left = ", ".join(f"{context.name(player.id)} {player.hp} HP" for player in paid.hurt)
        context.emit(Said.COST_HP, whom=[p.id for p in paid.hurt], names=names, left=left)
    if paid.cost is Cost.TOLL:
        context.emit(Said.GAVE_WAY, names=names, gives="gives" if alone else "give")
    announce_down(context, paid.hurt)


def _attack(context: OnFoot, attack: Attacked) -> None:
    targets = f" on {listed(map(context.name, attack.targets))}" if attack.targets else ""
    stat = attack.reach.defence
    context.emit(
        Said.ATTACK,
        whom=attack.targets,
        reach=f"Opening {attack.reach}" if attack.opening else attack.reach.capitalize(),
        how=targets + _KEEPS[attack.keep],
        stat=f"{STAT_NAMES[stat]} ({stat})",
    )
    for throw in attack.throws:
        _roll(context, context.me, throw)
    context.emit(Said.TARGET_NUMBER, tn=attack.tn)


def _defence(context: OnFoot, defended: Defended) -> None:
    player, remarks = defended.player, ""
    if defended.assumed:
        remarks += f" (No sheet, so {MODIFIER_WITHOUT_SHEET:+} was used.)"
    if defended.off_sheet:
        remarks += " (That modifier is not the one on their sheet.)"
    said = Said.HIT if defended.hit else Said.SAFE
    context.emit(said, who=player.id, hp=player.hp, remarks=remarks)
    announce_down(context, [player])
