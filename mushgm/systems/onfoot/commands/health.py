"""+hp and +morale."""

from attrs import evolve

from mushgm.core.arguments import assignment, number
from mushgm.core.command import Role, Topic, require_gm
from mushgm.core.matching import people_list
from mushgm.core.values import Refusal
from mushgm.rules.onfoot import party
from mushgm.rules.onfoot.state import Player
from mushgm.systems.onfoot.bout import Bout, on_foot
from mushgm.systems.onfoot.narration import down_text
from mushgm.systems.onfoot.refusals import EMPTY_ROSTER
from mushgm.systems.onfoot.words import MOST_HP
from mushgm.text.messages import paragraph
from mushgm.text.phrases import listed

TOPIC = Topic(
    "health",
    "HP and morale",
    """Everyone starts with the scene's HP, 3 unless the GM sets another. At 0 a player is down, and
neither acts nor defends. Morale is one pool for the whole party, and at 0 the encounter is lost.

A signed number adjusts, and a plain number sets.""",
)


@TOPIC.command(Role.ANYONE, {"+hp": "The party's HP."})
@on_foot
def show_hp(bout: Bout) -> None:
    call, fight = bout.call, bout.fight
    if not fight.roster:
        call.tell(f"Nobody has joined yet. Each player will have {fight.full_hp} HP.")
        return
    party_hp = ", ".join(
        f"{call.name(player.id)} {player.hp}/{fight.full_hp}{'' if player.hp else ' (down)'}"
        for player in fight.roster
    )
    morale = "" if fight.morale is None else f" Morale {fight.morale}/{fight.full_morale}."
    call.tell(paragraph(f"HP: {party_hp}.{morale}", 4))


@TOPIC.command(
    Role.ANYONE,
    {"+hp <players or all>=<change>": "As GM, adjust or set HP. A player may lower their own."},
    example="+hp Ann=-1",
)
@on_foot
def change_hp(bout: Bout) -> None:
    call, fight = bout.call, bout.fight
    if not call.is_gm:
        call.usage = "+hp me=-1"
    target, change = assignment(call)
    insists = change.lower().endswith("again")
    change = change.lower().removesuffix("again").strip()
    players = (
        fight.roster
        if target.lower() == "all"
        else list(map(bout.player, people_list(call, target)))
    )
    if not players:
        raise Refusal(EMPTY_ROSTER)
    amount = number(change, "HP", -MOST_HP, MOST_HP)
    adjusts = change.startswith(("+", "-"))
    if not adjusts and amount > fight.full_hp:
        raise Refusal(
            f"Full HP here is {fight.full_hp}. A GM raises it with: +scene/set hp={amount}"
        )
    for player in dict.fromkeys(players):
        hp = player.hp + amount if adjusts else amount
        if not call.is_gm:
            _check_own_wound(bout, player, hp, change, insists)
            player = evolve(player, just_hit=False)
        fight = party.set_hp(fight, player, hp)
    changed = [player for player in fight.roster if player.id in {each.id for each in players}]
    summary = listed(f"{call.name(player.id)} to {player.hp} HP" for player in changed)
    call.announce(f"{call.actor.name} sets {summary}.")
    newly_down = [player for player in changed if player not in bout.fight.players]
    for text in down_text(newly_down, call.name):
        call.announce(text)
    bout.keep(fight, f"set {summary}")


@TOPIC.command(Role.ANYONE, {"+morale": "The party's morale."})
@on_foot
def show_morale(bout: Bout) -> None:
    fight = bout.fight
    if fight.morale is None:
        bout.call.tell("This scene does not use morale. A GM can start it with: +morale 3")
    else:
        bout.call.tell(f"The party's morale is {fight.morale}/{fight.full_morale}.")


@TOPIC.command(Role.GM, {"+morale <change>": "Adjust or set it."}, example="+morale -1")
@on_foot
def change_morale(bout: Bout) -> None:
    call, fight = bout.call, bout.fight
    amount = number(call.args, "Morale", -MOST_HP, MOST_HP)
    if call.args.startswith(("+", "-")):
        amount += fight.full_morale if fight.morale is None else fight.morale
    elif amount > (0 if fight.morale is None else fight.full_morale):
        fight = party.set_full_morale(fight, amount)
    fight = party.set_morale(fight, amount)
    bout.keep(fight, f"set morale to {fight.morale}")
    call.announce(f"{call.actor.name} sets morale to {fight.morale}/{fight.full_morale}.")


def _check_own_wound(bout: Bout, player: Player, hp: int, change: str, insists: bool) -> None:
    if player.id != bout.call.actor.id or hp > player.hp:
        require_gm(bout.call)
    # Those who learned these rules by hand take off their own HP from habit.
    if player.just_hit and not insists:
        raise Refusal(
            f"That loss is already counted: you have {player.hp} HP."
            f" To lose more all the same: +hp me={change} again"
        )
