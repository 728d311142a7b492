"""The on-foot part of the board, which differs only by whether a GM looks, and the GM's brief."""

from itertools import cycle

from mushgm.plugin import Awaited, Board, Detail, Meter, Note, Section, Tag, Thing, Tone, counted
from mushgm.reuse import reused
from mushgm.rules.onfoot.ruleset import Numbers, Rules
from mushgm.rules.onfoot.state import Action, Challenge, Fight, Player, Throw
from mushgm.rules.onfoot.terms import Cost, Deed, Fate, Phase
from mushgm.systems.onfoot.context import OnFootViewer, sheets_in
from mushgm.systems.onfoot.own_words import numbers_text
from mushgm.systems.onfoot.play.after_change import outcome_text
from mushgm.systems.onfoot.play.members import is_blank
from mushgm.systems.onfoot.wording.challenges import stats_text
from mushgm.systems.onfoot.wording.narration import Namer, action_text
from mushgm.systems.onfoot.wording.phrases import (
    attack_name,
    bonus_text,
    capitalised,
    defence_text,
    off_sheet_text,
    threat_text,
)
from mushgm.systems.onfoot.wording.verdicts import band_text

_RESULTS = {
    Deed.ATTEMPT: ("failed", "success"),
    Deed.ASSIST: ("assist failed", "assisted"),
    Deed.HINDER: ("hinder failed", "hindered"),
    Deed.SPOIL: ("spoil failed", "spoiled"),
}


def board(viewer: OnFootViewer) -> Board:
    fight = viewer.state
    if is_blank(fight):
        return Board(lists_onlookers=True)
    duty = Awaited.ROLL if fight.phase is Phase.ACTIONS else Awaited.DEFEND
    awaited = {player.id: duty for player in ([] if fight.opening_awaited else fight.awaited)}
    challenges = [_challenge(viewer, each) for each in fight.challenges]
    return Board(
        round=fight.round,
        phase=_phase(fight),
        meters=[] if fight.morale is None else [Meter("Morale", fight.morale, fight.full_morale)],
        notes=_notes(viewer, fight),
        sections=[Section("challenges", "Challenge", challenges)],
        party=[_player(viewer, fight, each, awaited.get(each.id)) for each in fight.roster],
        lists_onlookers=fight.round == 1,
    )


def brief(fight: Fight, name: Namer) -> list[Note]:
    """Who tried what, and what came of it."""
    notes: list[Note] = []
    for challenge in fight.challenges:
        actions = [action for action in fight.actions if action.challenge == challenge.id]
        if actions:
            lines = [_attempt_text(action, fight, name) for action in actions]
            heading = f"{challenge.name}: {_standing_text(fight, challenge)}."
            lines += _together(fight, challenge, name)
            notes.append(Note(heading, lines + [f"Note: {challenge.note}"] * bool(challenge.note)))
    notes += [Note(_attempt_text(a, fight, name)) for a in fight.actions if a.deed is Deed.HEAL]
    notes += [Note(f"{name(a.player)} passed.") for a in fight.actions if a.deed is Deed.PASS]
    if fight.attack:
        hit = [player for player in fight.roster if player.just_hit]
        health = fight.rules.health
        lines = [
            f"{name(p.id)} is hit, and {f'has {p.hp} {health}' if p.hp else 'down'}." for p in hit
        ]
        lines += [
            f"{name(player.id)} defended with {each.throw.total}.{doubt}"
            for player in fight.roster
            for each in player.defended
            if each.throw
            and (
                doubt := _doubts(
                    fight, each.throw, each.off_sheet, defence_text(fight, each.attack)
                )
            )
        ]
        lines += [f"{name(player.id)} has yet to defend." for player in fight.owing]
        made = "; ".join(f"{attack_name(fight, each)}, TN {each.tn}" for each in fight.attacks)
        notes.append(Note(f"{capitalised(made)}:", lines or ["Nobody is hit."]))
    return notes


def _phase(fight: Fight) -> str:
    if fight.outcome:
        return outcome_text(fight)
    if fight.phase is Phase.OPENING:
        return "opening attack"
    if fight.phase is Phase.ACTIONS:
        return "actions"
    return "defence" if fight.attack else "actions closed"


def _challenge(viewer: OnFootViewer, challenge: Challenge) -> Thing:
    fight = viewer.state
    standing = challenge.fate is Fate.STANDING
    notes = {
        counted(challenge.assists, "assist"): challenge.assists,
        f"TN -{challenge.relief.total} now": challenge.relief.total,
        f"TN -{challenge.next_relief.total} next round": challenge.next_relief.total,
        "aim spoiled": challenge.spoiled,
        f"cost {challenge.cost}": challenge.cost is not Cost.RETRY,
    }
    tags = [Tag("TN hidden", Tone.SECRET)] if challenge.hidden and viewer.is_gm else []
    if viewer.is_gm and challenge.attack and standing:
        tags.append(Tag(threat_text(challenge.attack), Tone.SECRET))
    if viewer.is_gm and challenge.note:
        tags.append(Tag("has a note", Tone.SECRET))
    tags += [Tag(note) for note, applies in notes.items() if applies and standing]
    tn = challenge.tn_under(fight.rules) if viewer.is_gm or not challenge.hidden else None
    successes, needed = fight.successes_on(challenge), challenge.successes
    tally = f"{successes} of {needed}{', met' if successes == needed else ''}"
    hp = 0 if challenge.fate is Fate.OVERCOME else challenge.hp
    return Thing(
        str(challenge.id),
        challenge.name,
        details=[
            Detail("Roll", f"{stats_text(challenge)} {'?' if tn is None else tn}"),
            Meter("Successes", successes, needed, tally, Tone.GOOD)
            if standing
            else Detail("Successes", challenge.fate.value),
            Meter(fight.rules.health, hp, challenge.full_hp, tone=Tone.BAD),
        ],
        tags=tags,
        small_print=challenge.note if viewer.is_gm else "",
        out=not standing,
        data={
            "stats": stats_text(challenge),
            "tn": tn,
            "successes": successes,
            "needed": needed,
            "hp": hp,
            "full_hp": challenge.full_hp,
            "fate": challenge.fate,
        },
    )


def _player(viewer: OnFootViewer, fight: Fight, player: Player, duty: Awaited | None) -> Thing:
    numbers = player.numbers_in_force(sheets_in(viewer))
    action = fight.action_of(player.id)
    cells = [_action_cell(action, fight, viewer.name)] if action else []
    cells += ["hit"] if player.just_hit and fight.attack else []
    this_round = f"to {duty}{_attackers(fight, player)}" if duty else "; ".join(cells)
    has_rerolls = fight.rules.rerolls and player.id not in viewer.characters
    rerolls = fight.rerolls_of(player) if has_rerolls else None
    bonuses = tuple(
        Tag(bonus_text(b, fight), Tone.GOOD if b.amount > 0 else Tone.BAD) for b in player.bonuses
    )
    hp = player.hp, fight.full_hp_of(player)
    return reused(
        _row, player.id, player.id, this_round, duty, hp, rerolls, bonuses, numbers, fight.rules
    )


def _row(
    person: str,
    this_round: str,
    duty: Awaited | None,
    health: tuple[int, int],
    rerolls: int | None,
    bonuses: tuple[Tag, ...],
    numbers: Numbers | None,
    rules: Rules,
) -> Thing:
    hp, full_hp = health
    return Thing(
        person,
        details=[
            Meter(rules.health, hp, full_hp),
            *([] if rerolls is None else [Detail("Rerolls", str(rerolls))]),
            Detail("This round", this_round),
        ],
        tags=[*([] if hp else [Tag("down", Tone.BAD)]), *bonuses],
        small_print=numbers_text(rules, numbers, best_first=False) if numbers else "",
        awaited=duty,
        out=hp == 0,
        data={"hp": hp, "full_hp": full_hp},
    )


def _attackers(fight: Fight, player: Player) -> str:
    foes = [fight.challenge(each.foe) for each in player.facing]
    return f": {', '.join(foe.name if foe else 'the rest' for foe in foes)}" if any(foes) else ""


def _action_cell(action: Action, fight: Fight, name: Namer) -> str:
    if action.throw and action.patient:
        result = "healed" if action.success else "heal failed"
        return f"{name(action.patient)}: {action.throw.total}, {result}"
    challenge = fight.challenge(action.challenge)
    if action.throw is None or challenge is None:
        return "passed"
    return f"{challenge.name}: {action.throw.total}, {_RESULTS[action.deed][action.success]}"


def _notes(viewer: OnFootViewer, fight: Fight) -> list[str]:
    notes = []
    for attack in () if fight.outcome else fight.attacks:
        name = attack_name(fight, attack) if attack.foe else f"{attack.reach} attack"
        notes.append(f"{capitalised(name)}: {defence_text(fight, attack)} vs {attack.tn}.")
    if fight.heal_tn != fight.rules.heal_tn:
        notes.append("No healing." if fight.heal_tn is None else f"Healing: TN {fight.heal_tn}.")
    if fight.opening_awaited:
        notes.append("The foes go first, so wait for their attack.")
    if fight.spoiled:
        notes.append("The next attack is spoiled.")
    if fight.auto_defence:
        notes.append("Defences are rolled automatically.")
    if fight.threat and viewer.is_gm:
        notes.append(f"Threat: {threat_text(fight.threat)}.")
    return notes


def _standing_text(fight: Fight, challenge: Challenge) -> str:
    tally = f"{fight.successes_on(challenge)} of {challenge.successes}"
    health = fight.rules.health
    if challenge.fate is not Fate.STANDING:
        return f"{tally}, {challenge.fate}"
    if not fight.is_met(challenge):
        return f"{tally}, not met"
    if fight.phase is not Phase.ACTIONS:
        return f"{tally}, met, {challenge.hp}/{challenge.full_hp} {health} left"
    drop = f"drop to {challenge.hp - 1}/{challenge.full_hp} {health}"
    return f"{tally}, met, it will {drop if challenge.hp > 1 else 'fall'}"


def _attempt_text(action: Action, fight: Fight, name: Namer) -> str:
    stat = f" with {action.throw.stat}" if action.throw and action.throw.stat else ""
    result = "succeeded" if action.success else "failed"
    words = f' "{action.words}"' if action.words else ""
    remarks = band_text(action.outcome, action.score)
    if action.throw:
        foe = fight.challenge(action.challenge) if action.deed is Deed.ATTEMPT else None
        wanted = stats_text(foe) if foe else "modifier"
        remarks += _doubts(fight, action.throw, action.off_sheet, wanted)
    deed = action_text(action, fight, name)
    return f"{name(action.player)} {deed}{stat} and {result}.{remarks}{words}"


def _doubts(fight: Fight, throw: Throw, off_sheet: bool, wanted: str) -> str:
    """Whatever of a roll's modifier is on the player's own word."""
    stated = f" (A stated {throw.stated:+}.)" if throw.stated else ""
    return stated + (f" ({off_sheet_text(fight.rules, throw, wanted)})" if off_sheet else "")


def _together(fight: Fight, challenge: Challenge, name: Namer) -> list[str]:
    """Pair each player who failed where the team won with one who succeeded."""
    if not fight.is_met(challenge):
        return []
    heroes = [action.player for action in fight.attempts_on(challenge) if action.success]
    failed = [a.player for a in fight.actions if a.challenge == challenge.id and not a.success]
    return [
        f"Succeed together: write {name(player)} into {name(hero)}'s success."
        for player, hero in zip(failed, cycle(heroes))
    ]
