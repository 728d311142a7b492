"""A scene as one viewer may see it. The text board, the web page and GMCP all draw this."""

from attrs import field, frozen


@frozen(kw_only=True)
class ChallengeView:
    name: str
    stats: str
    tn: int | None  # None when it is hidden from this viewer.
    hidden: bool
    successes: int
    needed: int
    hp: int
    full_hp: int
    fate: str  # standing, overcome or unsolved
    notes: tuple[str, ...]


@frozen(kw_only=True)
class PlayerView:
    name: str
    link: str  # Empty, or why they are not in the room: link-dead or elsewhere.
    posed_at: float | None
    posed: bool  # In this round.
    hp: int | None = None
    full_hp: int | None = None
    modifiers: dict[str, int] = field(factory=dict)
    action: str = ""
    awaited: str = ""  # Empty, roll or defend.
    away: bool = False

    @property
    def down(self) -> bool:
        return self.hp == 0


@frozen(kw_only=True)
class Board:
    scene: int
    title: str
    system: str
    gms: tuple[str, ...]
    ended: bool
    hears_poses: bool
    players: tuple[PlayerView, ...]
    round: int | None = None  # None in a scene that has no rounds.
    phase: str = ""
    challenges: tuple[ChallengeView, ...] = ()
    morale: int | None = None
    full_morale: int | None = None
    onlookers: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    brief: tuple[str, ...] = ()  # For GMs only.
