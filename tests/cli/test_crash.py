"""What anyone has been shown survives kill -9."""

from tests.bench.crash import crash


def test_a_round_goes_on_from_where_the_kill_left_it(server, create, dial):
    gm, ann, bob = (create(server, name) for name in ("GM", "Ann", "Bob"))
    ann.ask("+pstats/set TAR=55 PIL=40 INT=70 SKL=85")
    gm.ask("+challenge Door (SKL 7) - 2 successes, 2 HP", "+scene/add all", "+hp Bob=-1")
    ann.heard()
    roll = ann.ask("+roll SKL+9 vs Door")[0]
    gm.heard()
    sheet, board = ann.ask("+pstats"), gm.ask("+round")

    server.restart()
    gm, ann, bob = clients = [dial(server) for _ in range(3)]
    for client, name in zip(clients, ("GM", "Ann", "Bob"), strict=True):
        client.connect(name)
    gm.heard(), ann.heard()

    assert (ann.ask("+pstats"), gm.ask("+round")) == (sheet, board)
    assert roll in gm.ask("+roll/last")[-1]
    assert any(row.split()[:2] == ["Bob", "2/3"] for row in board)
    [refusal] = ann.ask("+roll SKL vs Door")
    assert "already" in refusal
    assert bob.ask("+roll 2d6+9 vs Door")[1] == "[OOC] Bob succeeds against Door: 2 of 2. Met!"


def test_kills_at_random_moments_under_load_lose_nothing(server):
    checked, faults = crash(server, kills=3)
    assert faults == []
    assert checked > 0
