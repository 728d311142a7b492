"""+odds: exact for a roll or a round, and estimated for a whole encounter."""

from mushgm.core.arguments import BadValue, number, split_note
from mushgm.core.call import Call
from mushgm.core.command import Role, Topic
from mushgm.core.matching import candidates
from mushgm.core.values import Refusal
from mushgm.rules.dice import odds
from mushgm.rules.dice.notation import parse
from mushgm.rules.onfoot.odds import coming_actions, next_attempt_tn, round_odds
from mushgm.rules.onfoot.state import Challenge, Phase
from mushgm.rules.onfoot.stats import MODIFIER_WITHOUT_SHEET, best_stat, modifier_of
from mushgm.rules.sliced import Sliced, finish
from mushgm.systems.onfoot import forecast
from mushgm.systems.onfoot.bout import Bout, fight_in, ranking_in_force
from mushgm.systems.onfoot.challenge_text import stats_text
from mushgm.systems.onfoot.roll_request import RollRequest, read_roll
from mushgm.text.dice import percent
from mushgm.text.messages import Block, note
from mushgm.text.names import name_key
from mushgm.text.phrases import counted

TOPIC = Topic(
    "odds",
    "Odds",
    """The odds of a roll, and of one round, are exact. Those of a whole encounter are an estimate.
Every answer is private, and rolls no dice.

The estimate plays the fight out many times from where it stands. Players act in roster order.
Each tries the first challenge not yet met, with their best allowed stat. Nobody assists or
interferes. Costs are paid, and the scene's threat attacks everyone each round. A party that plays
cleverly does better.""",
)


@TOPIC.command(
    Role.ANYONE,
    {
        "+odds <roll> vs <TN or challenge>": "The chance that dice or a stat will succeed.",
        "+odds <roll>": "Its average and its range.",
        "+odds <challenge>": "The chance that the party meets it this round.",
    },
    example="+odds TAR vs 8",
)
def show_exact_odds(call: Call) -> None:
    typed, _ = split_note(call.args)
    fight = fight_in(call)
    names = {challenge: challenge.name for challenge in fight.standing} if fight else {}
    try:
        request = read_roll(typed, "+odds")
    except (BadValue, Refusal):
        if not candidates(typed, names) and not (names and typed.replace(" ", "").isalpha()):
            raise
        _tell_round_odds(Bout(call), typed)
        return
    if name_key(typed) in map(name_key, names.values()):
        _tell_round_odds(Bout(call), typed)
    else:
        _tell_roll_odds(call, request)


@TOPIC.command(Role.ANYONE, {"+odds": "As GM, estimate the chance to win the whole encounter."})
def show_estimate(call: Call) -> None:
    if not call.is_gm:
        raise Refusal("A whole encounter's odds are for the scene's GM. Example: +odds TAR vs 8")
    call.job = forecast.report(forecast.outlook(Bout(call)))


@TOPIC.command(
    Role.GM,
    {"+odds/tune <percent>": "Suggest small changes that bring the chance to win near it."},
    example="+odds/tune 80",
)
def suggest_changes(call: Call) -> None:
    goal = number(call.args.removesuffix("%"), "The chance to win", 1, 100)
    call.job = forecast.advice(forecast.outlook(Bout(call)), goal)


def _tell_roll_odds(call: Call, request: RollRequest) -> None:
    tn, stat = request.tn, request.stat
    ranking = ranking_in_force(call, call.actor.id)
    if request.challenge:
        challenge = _visible_challenge(Bout(call), request.challenge)
        if stat and stat not in challenge.stats:
            raise Refusal(
                f"{challenge.name} takes {stats_text(challenge)}, not {stat}."
                f" Example: +odds {challenge.stats[0]} vs {challenge.name}"
            )
        tn = next_attempt_tn(challenge)
        if request.expression is None and stat is None:
            stat = best_stat(ranking, challenge.stats) if ranking else challenge.stats[0]
    expression = request.expression or parse("2d6")
    subject = expression.text
    if stat:
        expression = parse(f"2d6{modifier_of(ranking, stat) + request.bonus:+}")
        sheetless = "" if ranking else f", taken as {MODIFIER_WITHOUT_SHEET:+} without a sheet"
        subject = f"your {expression.text} ({stat}{sheetless})"

    try:
        answer = _describe(subject, odds.distribution(expression), tn)
    except odds.TooMuchWork:
        raise Refusal(
            f"{expression.text} has too many outcomes to count exactly. Use fewer or smaller dice."
            " Example: +odds 100d6 vs 370"
        ) from None
    if odds.is_quick(expression):
        call.tell(*finish(answer))
    else:
        call.job = answer


def _describe(
    subject: str, counting: Sliced[odds.Distribution], tn: int | None
) -> Sliced[list[Block]]:
    totals = yield from counting
    if tn is not None:
        return [note(f"The chance that {subject} meets TN {tn} is {percent(totals.at_least(tn))}.")]
    mean = f"{float(round(totals.mean, 2)):.2f}".rstrip("0").rstrip(".")
    text = f"The average of {subject} is {mean}, and its range {totals.lowest} to {totals.highest}."
    usual = totals.percentile(10), totals.percentile(90)
    if usual != (totals.lowest, totals.highest):
        text += " At least 8 rolls in 10 fall between {} and {}.".format(*usual)
    return [note(text)]


def _tell_round_odds(bout: Bout, typed: str) -> None:
    call, challenge = bout.call, _visible_challenge(bout, typed)
    fight = coming_actions(bout.fight)
    found = round_odds(fight, challenge, bout.sheets)
    when = "this round" if bout.fight.phase is Phase.ACTIONS else f"in round {fight.round}"
    if not found.needed:
        call.tell(f"{challenge.name} is already met this round.")
        return
    more = "more " if found.needed < challenge.successes else ""
    needs = f"{challenge.name} needs {counted(found.needed, f'{more}success', f'{more}successes')}"
    if not fight.roster:
        call.tell(f"{needs}, and nobody is on the roster yet.")
    elif not found.players:
        call.tell(f"{needs}, and nobody is left to act {when}.")
    else:
        who = [call.name(player.id) for player in found.players]
        tries = f"{who[0]} tries" if len(who) == 1 else f"the {len(who)} yet to act try"
        call.tell(
            f"{needs} {when}. If {tries} it with their best stat,"
            f" the chance is {percent(found.chance)}."
        )
        sheetless = [call.name(p.id) for p in found.players if not p.ranking_in_force(bout.sheets)]
        call.tell(*forecast.without_sheets(sheetless))
    may_join = not call.is_gm and fight.player(call.actor.id) is None
    if may_join or any(player.id == call.actor.id for player in found.players):
        _tell_roll_odds(call, RollRequest(challenge=challenge.name))


def _visible_challenge(bout: Bout, typed: str) -> Challenge:
    """The challenge as it will be for the next attempt. Any odds would give away a hidden TN."""
    challenge = bout.challenge(typed)
    if challenge.hidden and not bout.call.reader().sees_secrets:
        raise Refusal(f"The TN of {challenge.name} is hidden, and so are its odds.")
    if bout.fight.outcome:
        raise Refusal(forecast.OVER)
    return coming_actions(bout.fight).challenge(challenge.id) or challenge
