"""The on-foot part of the board, and the GM's brief."""

from itertools import cycle

from attrs import evolve

from mushgm.core.board import Board, ChallengeView, PlayerView
from mushgm.core.viewing import SceneReader
from mushgm.rules.onfoot.state import Action, Challenge, Cost, Deed, Fate, Fight, Phase, Player
from mushgm.rules.onfoot.stats import Stat, modifier_of
from mushgm.text.phrases import counted

from .challenge_text import stats_text
from .narration import Namer, action_text
from .review import outcome_text
from .sheets import sheets_in
from .words import threat_text

_RESULTS = {
    Deed.ATTEMPT: ("failed", "success"),
    Deed.ASSIST: ("assist failed", "assisted"),
    Deed.HINDER: ("hinder failed", "hindered"),
    Deed.SPOIL: ("spoil failed", "spoiled"),
}


def is_blank(fight: Fight) -> bool:
    if fight.challenges_made:
        return False
    untouched = tuple(evolve(player, hp=fight.full_hp) for player in fight.players)
    return fight == Fight(players=untouched)


def board(view: SceneReader, fight: Fight) -> Board:
    bare = view.bare_board()
    if is_blank(fight):
        return evolve(bare, onlookers=tuple(view.onlookers()))
    awaited = [] if bare.ended else fight.awaited
    players = (
        _player(view, fight, player, seen, player in awaited)
        for player, seen in zip(fight.roster, bare.players, strict=True)
    )
    return evolve(
        bare,
        round=fight.round,
        phase=_phase(fight),
        challenges=tuple(_challenge(view, fight, each) for each in fight.challenges),
        players=tuple(players),
        morale=fight.morale,
        full_morale=None if fight.morale is None else fight.full_morale,
        onlookers=tuple(view.onlookers()) if fight.round == 1 and not bare.ended else (),
        notes=tuple(_notes(view, fight)),
        brief=tuple(brief(fight, view.name)) if view.sees_secrets else (),
    )


def brief(fight: Fight, name: Namer) -> list[str]:
    """Who tried what, and what came of it. An indented line belongs to the one above it."""
    lines: list[str] = []
    for challenge in fight.challenges:
        actions = [action for action in fight.actions if action.challenge == challenge.id]
        if actions:
            lines.append(f"{challenge.name}: {_standing_text(fight, challenge)}.")
            lines += [f"  {_attempt_text(action, fight, name)}" for action in actions]
            lines += [f"  {pair}" for pair in _together(fight, challenge, name)]
    lines += [f"{name(each.player)} passed." for each in fight.actions if each.deed is Deed.PASS]
    if fight.attack:
        lines.append(f"The {fight.attack.reach} attack, TN {fight.attack.tn}:")
        hit = [player for player in fight.roster if player.just_hit]
        lines += [
            f"  {name(p.id)} is hit, and {f'has {p.hp} HP' if p.hp else 'down'}." for p in hit
        ]
        lines += [f"  {name(player.id)} has yet to defend." for player in fight.owing]
        lines += [] if hit or fight.owing else ["  Nobody is hit."]
    return lines


def _phase(fight: Fight) -> str:
    if fight.outcome:
        return outcome_text(fight)
    if fight.phase is Phase.OPENING:
        return "opening attack"
    if fight.phase is Phase.ACTIONS:
        return "actions"
    return "defence" if fight.attack else "actions closed"


def _challenge(view: SceneReader, fight: Fight, challenge: Challenge) -> ChallengeView:
    standing = challenge.fate is Fate.STANDING
    notes = {
        counted(challenge.assists, "assist"): challenge.assists,
        f"TN -{challenge.relief.total} now": challenge.relief.total,
        f"TN -{challenge.next_relief.total} next round": challenge.next_relief.total,
        f"cost {challenge.cost}": challenge.cost is not Cost.RETRY,
    }
    return ChallengeView(
        name=challenge.name,
        stats=stats_text(challenge),
        tn=challenge.tn_in_force if view.sees_secrets or not challenge.hidden else None,
        hidden=challenge.hidden,
        successes=fight.successes_on(challenge),
        needed=challenge.successes,
        hp=0 if challenge.fate is Fate.OVERCOME else challenge.hp,
        full_hp=challenge.full_hp,
        fate=challenge.fate.value,
        notes=tuple(note for note, applies in notes.items() if applies and standing),
    )


def _player(
    view: SceneReader, fight: Fight, player: Player, seen: PlayerView, awaited: bool
) -> PlayerView:
    ranking = player.ranking_in_force(sheets_in(view.world, view.place.realm))
    action = fight.action_of(player.id)
    cells = [_action_cell(action, fight)] if action else []
    cells += ["hit"] if player.just_hit and fight.attack else []
    duty = "roll" if fight.phase is Phase.ACTIONS else "defend"
    return evolve(
        seen,
        hp=player.hp,
        full_hp=fight.full_hp,
        modifiers={stat.value: modifier_of(ranking, stat) for stat in Stat} if ranking else {},
        action="; ".join(cells),
        awaited=duty if awaited else "",
        away=player.away,
    )


def _action_cell(action: Action, fight: Fight) -> str:
    challenge = fight.challenge(action.challenge)
    if action.throw is None or challenge is None:
        return "passed"
    return f"{challenge.name}: {action.throw.total}, {_RESULTS[action.deed][action.success]}"


def _notes(view: SceneReader, fight: Fight) -> list[str]:
    notes = []
    if (attack := fight.attack) and not fight.outcome:
        notes.append(f"{attack.reach.capitalize()} attack: {attack.reach.defence} vs {attack.tn}.")
    if fight.opening_awaited:
        notes.append("The foes go first, so wait for their attack.")
    if fight.spoiled:
        notes.append("The next attack is spoiled.")
    if fight.auto_defence:
        notes.append("Defences are rolled automatically.")
    if fight.threat and view.sees_secrets:
        notes.append(f"Threat: {threat_text(fight.threat)}.")
    return notes


def _standing_text(fight: Fight, challenge: Challenge) -> str:
    tally = f"{fight.successes_on(challenge)} of {challenge.successes}"
    if challenge.fate is not Fate.STANDING:
        return f"{tally}, {challenge.fate}"
    if not fight.is_met(challenge):
        return f"{tally}, not met"
    if fight.phase is not Phase.ACTIONS:
        return f"{tally}, met, {challenge.hp}/{challenge.full_hp} HP left"
    fate = f"drop to {challenge.hp - 1}/{challenge.full_hp} HP" if challenge.hp > 1 else "fall"
    return f"{tally}, met, it will {fate}"


def _attempt_text(action: Action, fight: Fight, name: Namer) -> str:
    stat = f" with {action.throw.stat}" if action.throw and action.throw.stat else ""
    result = "succeeded" if action.success else "failed"
    words = f' "{action.words}"' if action.words else ""
    return f"{name(action.player)} {action_text(action, fight)}{stat} and {result}.{words}"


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
