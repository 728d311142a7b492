"""+round: the board, and the GM's brief."""

from mushgm.core.board import Board, ChallengeView, PlayerView
from mushgm.core.call import Call
from mushgm.core.command import Role, Topic
from mushgm.core.matching import some_of
from mushgm.text.messages import BLANK, Block, Heading, Table, paragraph
from mushgm.text.phrases import listed, span

TOPIC = Topic(
    "board",
    "The board",
    """The board shows the round, each challenge's successes so far, everyone's HP, and who has yet
to roll, defend or pose. Only you see it, so look as often as you like.""",
)


@TOPIC.command(Role.ANYONE, {"+round": "Show the board."})
def show_board(call: Call) -> None:
    call.tell(*board_blocks(call.reader().board(), call.now))


@TOPIC.command(
    Role.GM,
    {"+round/brief": "Who tried what, in their own words, and who failed where the team won."},
)
def show_brief(call: Call) -> None:
    board = call.reader().board()
    if board.brief:
        call.tell(Heading(f"Brief for round {board.round}" if board.round else "Brief"))
        call.tell(*(paragraph(line, 4) for line in board.brief))
    else:
        call.tell("Nobody has acted yet, so there is nothing to brief you on.")


def board_blocks(board: Board, now: float) -> list[Block]:
    stage = f": round {board.round}, {board.phase}" if board.round else ""
    morale = [] if board.morale is None else [f"Morale: {board.morale}/{board.full_morale}."]
    blocks: list[Block] = [
        Heading(board.title + stage),
        paragraph(" ".join([f"GM: {listed(board.gms)}.", *morale, *board.notes]), 2),
    ]
    if board.challenges:
        head = ("Challenge", "Roll", "Successes", "HP", "Notes")
        blocks += [BLANK, _table(head, [_challenge_row(each) for each in board.challenges])]
    if board.players:
        head = ("Player", "HP", "This round", "Last pose", "Notes")
        blocks += [BLANK, _table(head, [_player_row(each, board, now) for each in board.players])]
    writers = [
        p for p in board.players if board.hears_poses and board.round and p.hp and not p.away
    ]
    waits = {
        "Yet to roll": [player.name for player in board.players if player.awaited == "roll"],
        "Yet to defend": [player.name for player in board.players if player.awaited == "defend"],
        "Yet to pose": [player.name for player in writers if not player.posed],
        "Here but not joined": list(board.onlookers),
    }
    lines = [f"{label}: {some_of(names, 'and', 50)}." for label, names in waits.items() if names]
    return [*blocks, BLANK, *(paragraph(line, 2) for line in lines)] if lines else blocks


def _challenge_row(challenge: ChallengeView) -> tuple[str, ...]:
    standing = challenge.fate == "standing"
    met = ", met" if challenge.successes == challenge.needed else ""
    secret = ["TN hidden"] if challenge.hidden and challenge.tn else []
    return (
        challenge.name,
        f"{challenge.stats} {challenge.tn or '?'}",
        f"{challenge.successes} of {challenge.needed}{met}" if standing else challenge.fate,
        f"{challenge.hp}/{challenge.full_hp}",
        ", ".join([*secret, *challenge.notes]),
    )


def _player_row(player: PlayerView, board: Board, now: float) -> tuple[str, ...]:
    posed = "none" if player.posed_at is None else f"{span(now - player.posed_at)} ago"
    marks = {"down": player.down, "away": player.away, player.link: player.link}
    return (
        player.name,
        "" if player.hp is None else f"{player.hp}/{player.full_hp}",
        f"to {player.awaited}" if player.awaited else player.action,
        posed if board.hears_poses else "",
        ", ".join(mark for mark, applies in marks.items() if applies),
    )


def _table(head: tuple[str, ...], rows: list[tuple[str, ...]]) -> Table:
    """Without the columns that nobody has anything in."""
    used = [index for index in range(len(head)) if any(row[index] for row in rows)]
    return Table(tuple(head[i] for i in used), tuple(tuple(row[i] for i in used) for row in rows))
