"""A fight as it stands. These field names are the stored format of a scene."""

from attrs import evolve

from mushgm.quick_values import frozen
from mushgm.rules.dice.rolling import Rolled

from .ruleset import ZYKOV, Numbers, Reach, Rules, Stat
from .stats import Sheets
from .terms import Cost, Deed, Fate, Outcome, Phase, Side, Until


@frozen
class Relief:
    """What lowers a challenge's TN for one round."""

    hindered: bool = False
    eased: int = 0

    @property
    def total(self) -> int:
        return self.hindered + self.eased


@frozen
class Threat:
    """How an attack is made: the scene's, or one foe's own."""

    reach: Reach = "ranged"
    modifier: int = 2
    high: bool = False
    victims: int | None = None  # How many players it picks by lot. None attacks them all.


@frozen
class Attack:
    reach: Reach
    tn: int
    foe: int | None = None  # None for the foes together.


@frozen
class Bonus:
    """A condition that the GM has put on a player. With no `rounds` or `until`, for one roll."""

    amount: int
    rounds: int | None = None  # Left, with this one.
    reason: str = ""
    stats: tuple[Stat, ...] = ()  # Empty for all.
    side: Side | None = None  # None for both.
    until: Until | None = None

    @property
    def is_for_one_roll(self) -> bool:
        return not (self.rounds or self.until)

    @property
    def outlasts_the_scene(self) -> bool:
        """Only these go with a character from one scene to a later one."""
        return self.until in (Until.HEALED, Until.REMOVED)


@frozen
class Throw:
    """The game's dice, as they fell."""

    faces: tuple[int, ...]
    modifier: int  # What stood for the stat.
    stat: Stat | None = None
    stated: int = 0  # The part of the modifier that the player added to a stat, as in TAR+2.
    bonuses: tuple[Bonus, ...] = ()  # The GM's, which are part of the modifier too.
    rolled: Rolled | None = None  # Needless for plain 2d6.

    @property
    def total(self) -> int:
        return self.rolled.total if self.rolled else sum(self.faces) + self.modifier


@frozen
class Defence:
    """One that is rolled, with what it takes to give it back."""

    attack: Attack
    hit: bool = False
    throw: Throw | None = None  # Kept only if a reroll, a refund or the brief may need it.
    off_sheet: bool = False
    was_hit: bool = False  # Before this.
    forgiven: tuple[Attack, ...] = ()  # Those that they still faced when it knocked them down.


@frozen(kw_only=True)
class Challenge:
    id: int = 0
    name: str
    stats: tuple[Stat, ...]
    tn: int
    successes: int = 1
    # What a resize starts from. None means that the size of the party alone decides.
    written_successes: int | None = None
    hp: int = 1
    full_hp: int = 1
    cost: Cost = Cost.RETRY
    hidden: bool = False
    fate: Fate = Fate.STANDING
    assists: int = 0
    relief: Relief = Relief()
    next_relief: Relief = Relief()
    attack: Threat | None = None
    spoiled: bool = False  # Its own next attack keeps the lower of two rolls.
    note: str = ""  # For the GMs alone.

    def tn_under(self, rules: Rules, assists: int = 0) -> int:
        """The TN in force."""
        return max(rules.lowest_tn, self.tn - self.relief.total - assists)


@frozen
class Player:
    id: str
    hp: int
    numbers: Numbers | None = None  # Fixed at the first counted roll.
    seated: bool = True  # One who leaves is remembered, so that rejoining restores nothing.
    away: bool = False
    just_hit: bool = False
    facing: tuple[Attack, ...] = ()  # Those that they have yet to defend against, oldest first.
    bonuses: tuple[Bonus, ...] = ()
    own_hp: int | None = None  # An ally's full HP, in place of the scene's.
    defended: tuple[Defence, ...] = ()  # Until the GM moves on.
    rerolled: int = 0  # How often, in this scene.

    @property
    def able(self) -> bool:
        return self.seated and self.hp > 0 and not self.away

    def numbers_in_force(self, sheets: Sheets) -> Numbers | None:
        return self.numbers or sheets(self.id)

    def owing(self, *attacks: Attack) -> "Player":
        """The player with these attacks to answer, and no others."""
        return evolve(self, facing=attacks)


@frozen
class Action:
    player: str
    deed: Deed
    challenge: int | None = None
    throw: Throw | None = None
    success: bool = False
    assists: int = 0  # How many this attempt spent.
    words: str = ""
    patient: str = ""  # Whom they tried to heal.
    extra: int = 0  # Successes beyond the first.
    outcome: str = ""  # Its name in the rules, such as Critical.
    off_sheet: bool = False  # The modifier is none that the player's sheet gives for this.
    cured: tuple[Bonus, ...] = ()  # The patient's conditions that it ended.
    unhurt: bool = False  # The patient had only those, and so gained no HP.

    @property
    def score(self) -> int:
        return self.success + self.extra


@frozen(kw_only=True, slots=False)
class Fight:
    full_hp: int = ZYKOV.hp
    morale: int | None = None  # None in a scene that does not use it.
    chosen_morale: int | None = None  # Full morale, if the GM has set it apart from full HP.
    round: int = 1
    beat: int = 0  # Counts rounds on through each new encounter, where `round` starts again.
    phase: Phase = Phase.ACTIONS
    may_open: bool = True  # No attack has come and no round has passed in this encounter.
    foes_first: bool = False  # The encounter calls for an opening attack.
    challenges: tuple[Challenge, ...] = ()
    challenges_made: int = 0
    players: tuple[Player, ...] = ()
    actions: tuple[Action, ...] = ()
    attack: Attack | None = None  # This round's latest.
    threat: Threat | None = None
    spoiled: bool = False
    auto_defence: bool = False
    other_attacks: tuple[Attack, ...] = ()  # This round's latest by each other attacker.
    heal_tn: int | None = ZYKOV.heal_tn  # None forbids healing.
    keeps_hp: bool = False  # Wounds came from another room, so the first encounter leaves them.
    earlier_rounds: int = 0  # Played in the scene's earlier encounters.
    tended: tuple[str, ...] = ()  # Who has tried to heal since the encounter ended.
    rules: Rules = ZYKOV  # Those that the scene began with.

    @property
    def full_morale(self) -> int:
        return self.chosen_morale or self.full_hp

    @property
    def opening_awaited(self) -> bool:
        return self.foes_first and self.may_open and not self.actions

    @property
    def standing(self) -> list[Challenge]:
        return [each for each in self.challenges if each.fate is Fate.STANDING]

    @property
    def attacks(self) -> tuple[Attack, ...]:
        return (*self.other_attacks, self.attack) if self.attack else ()

    @property
    def roster(self) -> list[Player]:
        return [player for player in self.players if player.seated]

    @property
    def able(self) -> list[Player]:
        return [player for player in self.players if player.able]

    @property
    def owing(self) -> list[Player]:
        """Those who owe a defence, away or not."""
        return [player for player in self.players if player.facing and player.seated]

    @property
    def awaited(self) -> list[Player]:
        """Those whose roll the table is waiting for."""
        if self.phase is not Phase.ACTIONS:
            return [player for player in self.owing if player.able]
        if self.outcome or not self.standing:
            return []
        acted = {action.player for action in self.actions}
        return [player for player in self.players if player.id not in acted and player.able]

    @property
    def outcome(self) -> Outcome | None:
        # Once nothing stands, the last one on their feet can leave without losing the fight.
        goes_on = bool(self.standing) or not self.challenges
        is_down = False
        for player in self.players:
            if player.seated or not goes_on:
                is_down = player.hp == 0
                if not is_down:
                    break
        if is_down:
            return Outcome.PARTY_DOWN
        if self.morale == 0:
            return Outcome.MORALE_BROKEN
        if goes_on:
            return None
        solved = all(each.fate is Fate.OVERCOME for each in self.challenges)
        return Outcome.WON if solved else Outcome.PARTLY_SOLVED

    @property
    def hopeless(self) -> list[Challenge]:
        """The challenges that need more successes than the players can roll."""
        hands = len(self.able) * self.rules.most_successes
        return [each for each in self.standing if each.successes > hands]

    def scorers(self, challenge: Challenge) -> list[str]:
        """Who made each success against it, in order."""
        return [each.player for each in self.attempts_on(challenge) for _ in range(each.score)]

    def rerolls_of(self, player: Player) -> int:
        return max(0, self.rules.rerolls - player.rerolled)

    def full_hp_of(self, player: Player) -> int:
        return player.own_hp or self.full_hp

    def player(self, player_id: str) -> Player | None:
        for player in self.players:
            if player.id == player_id:
                return player
        return None

    def challenge(self, challenge_id: int | None) -> Challenge | None:
        for challenge in self.challenges:
            if challenge.id == challenge_id:
                return challenge
        return None

    def standing_called(self, name: str) -> Challenge | None:
        """By its whole name, in any case."""
        for challenge in self.challenges:
            if challenge.fate is Fate.STANDING and challenge.name.lower() == name.lower():
                return challenge
        return None

    def action_of(self, player_id: str) -> Action | None:
        for action in self.actions:
            if action.player == player_id:
                return action
        return None

    def attempts_on(self, challenge: Challenge) -> list[Action]:
        return [
            action
            for action in self.actions
            if action.challenge == challenge.id and action.deed is Deed.ATTEMPT
        ]

    def successes_on(self, challenge: Challenge) -> int:
        """Counted from the actions, so that no correction can leave a stale tally."""
        scored = 0
        for action in self.actions:
            if action.success and action.challenge == challenge.id and action.deed is Deed.ATTEMPT:
                scored += 1 + action.extra
        return min(scored, challenge.successes)

    def is_met(self, challenge: Challenge) -> bool:
        return self.successes_on(challenge) == challenge.successes

    def will_fall(self, challenge: Challenge) -> bool:
        """Whether closing the actions would take its last HP."""
        return self.phase is Phase.ACTIONS and challenge.hp == 1 and self.is_met(challenge)

    def but(self, **fields: object) -> "Fight":
        """As `evolve`, which for so many fields takes three times as long. Every roll does this."""
        return Fight(**vars(self) | fields)

    def with_player(self, player: Player) -> "Fight":
        """Put the player in their place on the roster, or at its end."""
        known = self.player(player.id)
        if known is player or known == player:
            return self
        if known is None:
            return self.but(players=(*self.players, player))
        return self.but(players=tuple(player if p is known else p for p in self.players))

    def with_challenge(self, challenge: Challenge) -> "Fight":
        others = self.challenges
        return self.but(challenges=tuple(challenge if c.id == challenge.id else c for c in others))


def blank_fight(rules: Rules) -> Fight:
    return Fight(full_hp=rules.hp, heal_tn=rules.heal_tn, rules=rules)
