"""Deciding whether a roll counts in the scene, and counting it."""

from attrs import evolve

from mushgm.core.call import Call
from mushgm.core.matching import some_of
from mushgm.core.speech import remark
from mushgm.core.values import Refusal
from mushgm.rules.onfoot import actions, defences
from mushgm.rules.onfoot.state import Challenge, Deed, Fight, Phase, Throw
from mushgm.rules.onfoot.stats import modifier_of
from mushgm.rules.onfoot.throws import Approach
from mushgm.text.names import MAX_NAME, name_key
from mushgm.text.phrases import clipped

from .bout import Bout, fight_in, ranking_in_force
from .intents import intent_of, keep_intent
from .narration import action_text
from .refusals import DEFENDED_FOR
from .roll_request import RollRequest

WORDS_KEPT = 300  # For the brief. The room and the log get all of a note.

_SMALL_WORDS = frozenset({"the", "a", "an", "of", "and", "to", "in", "on"})


def has_action(call: Call, fight: Fight) -> bool:
    """Whether the typist could act now."""
    if fight.phase is not Phase.ACTIONS or call.is_gm or fight.action_of(call.actor.id):
        return False
    player = fight.player(call.actor.id)
    return bool(fight.standing) and (player is None or player.hp > 0) and not fight.outcome


def require_player(call: Call) -> None:
    if call.is_gm:
        raise Refusal("A GM is not in the party. For a roll with a verdict: +roll 2d6+2 vs 7")


def count_if_meant(bout: Bout, request: RollRequest, note: str) -> bool:
    """Make the roll a defence or an action if it is one. False leaves it free."""
    call, approach = bout.call, request.approach
    if request.challenge:
        challenge = bout.challenge(request.challenge)
        if approach is None:
            raise Refusal(f"An action is one roll of 2d6. Example: +roll 2d6+2 vs {challenge.name}")
        act(bout, Deed.ATTEMPT, challenge, approach, note)
        return True
    fight = fight_in(call)
    if fight is None or approach is None or call.is_gm or fight.outcome:
        return False
    if fight.attack and fight.player(call.actor.id) in fight.owing:
        if request.tn in (None, fight.attack.tn):
            defend(bout, approach, note)
            return True
    elif request.tn is None and (implied := _implied_target(call, fight)):
        if _is_a_late_defence(call, fight, implied, approach):
            late = DEFENDED_FOR.format(fight.round)
            raise Refusal(f"{late} To act in it: +roll vs {implied.name}")
        act(bout, Deed.ATTEMPT, implied, approach, note)
        return True
    return False


def act(bout: Bout, deed: Deed, challenge: Challenge, approach: Approach, note: str) -> None:
    call, before = bout.call, bout.fight
    me = call.actor.id
    require_player(call)
    words = clipped(note, WORDS_KEPT) or intent_of(call, before, me).words
    call.make_room_for([me])
    fight, events = actions.act(
        before, me, deed, challenge, approach, bout.sheets, bout.dice, words
    )
    remark(call, note)
    bout.keep(fight, action_text(fight.action_of(me) or fight.actions[-1], fight), events)
    player = before.player(me)
    if player is None or not player.seated:
        call.tell("You have joined the scene. +round shows the board.")
    if actions.has_spare_success(fight, me, challenge):
        _offer_interference(call, fight, challenge)


def defend(bout: Bout, approach: Approach, note: str) -> None:
    fight, events = defences.defend(
        bout.fight, bout.call.actor.id, approach, bout.sheets, bout.dice
    )
    remark(bout.call, note)
    bout.keep(fight, "defended", events)


def after_free_roll(call: Call, throw: Throw | None, note: str) -> None:
    """Tell someone who could have acted how to, and keep their dice in case the GM counts them."""
    fight = fight_in(call)
    if fight is None or not has_action(call, fight):
        return
    if throw:
        intent = intent_of(call, fight, call.actor.id)
        keep_intent(
            call,
            call.actor.id,
            evolve(intent, free_throw=throw, words=clipped(note, WORDS_KEPT) or intent.words),
        )
    typed = f"2d6{throw.modifier:+} " if throw and not ranking_in_force(call, call.actor.id) else ""
    countable = ", but the GM can count it" if throw else ""
    example = f"+roll {typed}vs {fight.standing[0].name}"
    call.tell(f"That roll was free{countable}. To act, name the challenge: {example}")


def declare(call: Call, fight: Fight, challenge: Challenge, words: str) -> None:
    intent = intent_of(call, fight, call.actor.id)
    keep_intent(
        call,
        call.actor.id,
        evolve(intent, challenge=challenge.id, words=clipped(words, WORDS_KEPT)),
    )
    call.tell(f"Your next 2d6 or stat roll is your action against {challenge.name}.")


def hear_declaration(call: Call, text: str) -> None:
    """Take `Johny, with gun` as a declaration, unless one already stands."""
    target, comma, _ = text[: 2 * MAX_NAME].partition(",")
    fight = fight_in(call)
    if not comma or fight is None or not has_action(call, fight):
        return
    key = name_key(target)
    if _SMALL_WORDS.issuperset(key.split()):
        return
    named = [each for each in fight.standing if f" {key} " in f" {name_key(each.name)} "]
    named = [each for each in named if name_key(each.name) == key] or named
    if declared := _declared(call, fight):
        if len(named) == 1 and named[0] != declared:
            change = f"+declare {named[0].name}"
            call.tell(f"Your next roll is still against {declared.name}. To change that: {change}")
    elif len(named) == 1:
        declare(call, fight, named[0], text)
    elif named:
        call.tell(f"That could be {some_of(c.name for c in named)}, so nothing is declared yet.")


def _offer_interference(call: Call, fight: Fight, foe: Challenge) -> None:
    survivors = [each.id for each in fight.standing if each.hp > 1 or not fight.is_met(each)]
    hinder = f"+interfere {foe.name} or " if foe.id in survivors else ""
    if survivors:
        call.tell(f"To put that success to use: {hinder}+interfere/attack {foe.name}")


def _is_a_late_defence(call: Call, fight: Fight, foe: Challenge, approach: Approach) -> bool:
    """Whether a bare roll suits the attack that has just passed, and not the foe."""
    typed, me = approach.typed, call.actor.id
    if typed is None or typed != intent_of(call, fight, me).missed_defence:
        return False
    ranking = ranking_in_force(call, me)
    return ranking is not None and all(modifier_of(ranking, stat) != typed for stat in foe.stats)


def _declared(call: Call, fight: Fight) -> Challenge | None:
    challenge = fight.challenge(intent_of(call, fight, call.actor.id).challenge)
    return challenge if challenge in fight.standing else None


def _implied_target(call: Call, fight: Fight) -> Challenge | None:
    player = fight.player(call.actor.id)
    if player and player.hp == 0:
        return None
    # After the close, only someone who has yet to act can have meant to.
    if fight.phase is not Phase.ACTIONS and fight.action_of(call.actor.id):
        return None
    standing = fight.standing
    if player and player.seated and len(standing) == 1:
        return standing[0]
    return _declared(call, fight) if standing else None
