"""Deciding whether a roll counts in the scene, and counting it."""

from attrs import evolve

from mushgm.plugin import Refusal, RollRequest, clipped, name_key, some_of
from mushgm.rules.onfoot import actions, defences
from mushgm.rules.onfoot.state import Challenge, Deed, Fight, Phase, Throw
from mushgm.rules.onfoot.stats import modifier_of
from mushgm.rules.onfoot.throws import Approach

from .intents import intent_of, keep_intent
from .kinds import OnFoot
from .narration import action_text
from .referee import Referee, fight_in, ranking_in_force
from .refusals import DEFENDED_FOR
from .roll_request import approach_of, in_plain_dice, refuse_stray_words, stat_roll

WORDS_KEPT = 300  # For the brief. The room and the log get all of a note.

_LONGEST_NAMING = 120
_SMALL_WORDS = frozenset({"the", "a", "an", "of", "and", "to", "in", "on"})


def has_action(context: OnFoot, fight: Fight) -> bool:
    """Whether the typist could act now."""
    if fight.phase is not Phase.ACTIONS or context.is_gm or fight.action_of(context.me):
        return False
    player = fight.player(context.me)
    return bool(fight.standing) and (player is None or player.hp > 0) and not fight.outcome


def require_player(context: OnFoot) -> None:
    if context.is_gm:
        raise Refusal("A GM is not in the party. For a roll with a verdict: +roll 2d6+2 vs 7")


def on_roll(context: OnFoot, request: RollRequest) -> bool:
    refuse_stray_words(request)
    named = stat_roll(request.dice)
    if not (named or request.is_notation):
        return False
    with Referee(context) as referee:
        if request.may_count and count_if_meant(referee, request):
            return True
    plain_roll = in_plain_dice(request, ranking_in_force(context, context.me) if named else None)
    faces = context.roll(plain_roll)
    if request.may_count:
        modifier = plain_roll.two_d6_modifier
        stat = named.stat if named else None
        throw = None if modifier is None else Throw((faces[0], faces[1]), modifier, stat)
        after_free_roll(context, throw, request.note)
    return True


def count_if_meant(referee: Referee, request: RollRequest) -> bool:
    """Make the roll a defence or an action if it is one. False leaves it free."""
    context, approach, note = referee.context, approach_of(request), request.note
    if request.target:
        challenge = referee.challenge(request.target)
        if approach is None:
            raise Refusal(f"An action is one roll of 2d6. Example: +roll 2d6+2 vs {challenge.name}")
        act(referee, Deed.ATTEMPT, challenge, approach, note)
        return True
    fight = fight_in(context)
    if fight is None or approach is None or context.is_gm or fight.outcome:
        return False
    if fight.attack and fight.player(context.me) in fight.owing:
        if request.tn in (None, fight.attack.tn):
            defend(referee, approach, note)
            return True
    elif request.tn is None and (implied := _implied_target(context, fight)):
        if _is_a_late_defence(context, fight, implied, approach):
            late = DEFENDED_FOR.format(fight.round)
            raise Refusal(f"{late} To act in it: +roll vs {implied.name}")
        act(referee, Deed.ATTEMPT, implied, approach, note)
        return True
    return False


def act(referee: Referee, deed: Deed, challenge: Challenge, approach: Approach, note: str) -> None:
    context, before = referee.context, referee.fight
    me = context.me
    require_player(context)
    words = clipped(note, WORDS_KEPT) or intent_of(context, before, me).words
    context.check_room_for(me)
    fight, events = actions.act(
        before, me, deed, challenge, approach, referee.sheets, referee.dice, words
    )
    context.remark(note)
    referee.keep(fight, action_text(fight.action_of(me) or fight.actions[-1], fight), events)
    player = before.player(me)
    if player is None or not player.seated:
        context.tell("You have joined the scene. +round shows the board.")
    if actions.has_spare_success(fight, me, challenge):
        _offer_interference(context, fight, challenge)


def defend(referee: Referee, approach: Approach, note: str) -> None:
    fight, events = defences.defend(
        referee.fight, referee.context.me, approach, referee.sheets, referee.dice
    )
    referee.context.remark(note)
    referee.keep(fight, "defended", events)


def after_free_roll(context: OnFoot, throw: Throw | None, note: str) -> None:
    """Tell someone who could have acted how to, and keep their dice in case the GM counts them."""
    fight = fight_in(context)
    if fight is None or not has_action(context, fight):
        return
    if throw:
        intent = intent_of(context, fight, context.me)
        keep_intent(
            context,
            context.me,
            evolve(intent, free_throw=throw, words=clipped(note, WORDS_KEPT) or intent.words),
        )
    typed = f"2d6{throw.modifier:+} " if throw and not ranking_in_force(context, context.me) else ""
    countable = ", but the GM can count it" if throw else ""
    example = f"+roll {typed}vs {fight.standing[0].name}"
    context.tell(f"That roll was free{countable}. To act, name the challenge: {example}")


def declare(context: OnFoot, fight: Fight, challenge: Challenge, words: str) -> None:
    intent = intent_of(context, fight, context.me)
    keep_intent(
        context,
        context.me,
        evolve(intent, challenge=challenge.id, words=clipped(words, WORDS_KEPT)),
    )
    context.tell(f"Your next 2d6 or stat roll is your action against {challenge.name}.")


def hear_declaration(context: OnFoot, text: str) -> None:
    """Take `Johny, with gun` as a declaration, unless one already stands."""
    target, comma, _ = text[:_LONGEST_NAMING].partition(",")
    fight = fight_in(context)
    if not comma or fight is None or not has_action(context, fight):
        return
    key = name_key(target)
    if _SMALL_WORDS.issuperset(key.split()):
        return
    named = [each for each in fight.standing if f" {key} " in f" {name_key(each.name)} "]
    named = [each for each in named if name_key(each.name) == key] or named
    if declared := _declared(context, fight):
        if len(named) == 1 and named[0] != declared:
            change = f"+declare {named[0].name}"
            context.tell(
                f"Your next roll is still against {declared.name}. To change that: {change}"
            )
    elif len(named) == 1:
        declare(context, fight, named[0], text)
    elif named:
        context.tell(f"That could be {some_of(c.name for c in named)}, so nothing is declared yet.")


def _offer_interference(context: OnFoot, fight: Fight, foe: Challenge) -> None:
    survivors = [each.id for each in fight.standing if each.hp > 1 or not fight.is_met(each)]
    hinder = f"+interfere {foe.name} or " if foe.id in survivors else ""
    if survivors:
        context.tell(f"To put that success to use: {hinder}+interfere/attack {foe.name}")


def _is_a_late_defence(context: OnFoot, fight: Fight, foe: Challenge, approach: Approach) -> bool:
    """Whether a bare roll suits the attack that has just passed, and not the foe."""
    typed, me = approach.typed, context.me
    if typed is None or typed != intent_of(context, fight, me).missed_defence:
        return False
    ranking = ranking_in_force(context, me)
    return ranking is not None and all(modifier_of(ranking, stat) != typed for stat in foe.stats)


def _declared(context: OnFoot, fight: Fight) -> Challenge | None:
    challenge = fight.challenge(intent_of(context, fight, context.me).challenge)
    return challenge if challenge in fight.standing else None


def _implied_target(context: OnFoot, fight: Fight) -> Challenge | None:
    player = fight.player(context.me)
    if player and player.hp == 0:
        return None
    # After the close, only someone who has yet to act can have meant to.
    if fight.phase is not Phase.ACTIONS and fight.action_of(context.me):
        return None
    standing = fight.standing
    if player and player.seated and len(standing) == 1:
        return standing[0]
    return _declared(context, fight) if standing else None
