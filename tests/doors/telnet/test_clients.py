"""What clients say about themselves, and what they are sent in return."""

import json
import re
import time

from wcwidth import wcswidth

UTF8 = b"\xff\xfd\x2a\xff\xfa\x2a\x02UTF-8\xff\xf0"
GMCP = b"\xff\xfd\xc9"


def mtts(bits):
    return b"\xff\xfb\x18\xff\xfa\x18\0MTTS %d\xff\xf0" % bits


def width(columns):
    size = columns.to_bytes(2).replace(b"\xff", b"\xff\xff")
    return b"\xff\xfb\x1f\xff\xfa\x1f" + size + b"\0\x18\xff\xf0"


def bytes_after(client, *lines):
    """Everything new on the wire once the lines have run."""
    start = len(client.raw)
    client.send(*lines, "IDLE the-end")
    while not client.raw.endswith(b"\r\n") or b"the-end" not in client.raw[start:]:
        client.raw += client.socket.recv(65536)
    return bytes(client.raw[start:]).rpartition(b"the-end")[0]


def gmcp_after(client, *lines):
    found = re.findall(rb"\xff\xfa\xc9(\S+) (.*?)\xff\xf0", bytes_after(client, *lines))
    return {name.decode(): json.loads(body) for name, body in found}


def test_a_letter_that_gnu_telnet_mangles_is_survived(join):
    client = join()
    client.send_bytes(b"say \xd1\xff\xf5\xff\xfd\x06\r\n")
    said, rolled = client.ask("+roll 2d6+4")
    assert b"\xff\xfb\x06" in client.raw
    assert said == 'You say, "N"'
    assert rolled.startswith(f"{client.name} rolls 2d6+4: ")


def test_each_listener_gets_text_in_their_own_encoding(join):
    speaker, plain, by_charset, by_mtts, latin = (
        join(opening=opening) for opening in (b"", b"", UTF8, mtts(4), b"")
    )
    latin.ask("+prefs encoding=latin-1")
    speaker.ask("@emit It’s late… 日")
    speaker.send_bytes(b"@emit caf\xe9 \xff\xff\r\n")
    speaker.heard()
    assert plain.heard() == ["It's late... ?", "cafe y"]
    assert by_charset.heard() == by_mtts.heard() == ["It’s late… 日", "café ÿ"]
    assert bytes_after(latin) == b"It's late... ?\r\ncaf\xe9 \xff\xff\r\n"


def test_colour_follows_the_client_unless_the_player_says_otherwise(join):
    silent, coloured = join(), join(opening=mtts(1))
    assert b"\x1b" not in bytes_after(silent, "+roll")
    assert bytes_after(coloured).startswith(b"\x1b[1m" + silent.name.encode())
    coloured.ask("+prefs colour=off")
    coloured.send_bytes(mtts(1))
    assert b"\x1b" not in bytes_after(coloured, "+roll")


def test_a_width_of_255_is_255_and_can_change(join):
    told, chosen = join(opening=width(255)), join()
    chosen.ask("+prefs width=255")
    wide = told.ask("+help talking", "+help dice")
    assert wide == chosen.ask("+help talking", "+help dice")
    assert 100 < max(map(len, wide)) <= 255
    told.send_bytes(width(40))
    assert max(map(len, told.ask("+help talking"))) <= 40


def test_a_screen_reader_gets_no_rules_and_no_columns(join):
    lines = join(opening=mtts(64)).ask("look", "WHO", "+challenge Door (SKL 7)", "+round", "+tn")
    assert len(lines) > 10
    assert [line for line in lines if re.search(r"--|==|\S  +\S", line)] == []


def test_negotiation_goes_on_while_an_automatic_login_is_hashed(start, call, room):
    client = call(start().port)  # With a hash that takes its real time.
    client.send_bytes(b"create Auto secret12\r\n+room %b\r\n\xff\xfb\x18" % room.encode())
    assert client.socket.recv(6) == b"\xff\xfa\x18\x01\xff\xf0"
    client.send_bytes(mtts(64))
    assert client.line() == "Lobby"


def test_wide_letters_keep_columns_in_line(join, room):
    for reader in [join("剣士", UTF8), join()]:
        rows = [row for row in reader.ask("WHO") if row.endswith(room)]
        assert len({wcswidth(row) for row in rows}) == 1
    assert len(rows) == 2


def test_keep_alives_get_no_answer(join):
    client = join()
    client.send_bytes(b"\r\n\0\xff\xf1  \r\n")
    assert bytes_after(client, "IDLE", "idle ", "@@", "IDLE still here") == b"still here\r\n"


def test_mssp_by_negotiation_and_by_typing(start, call):
    before = int(time.time())
    server = start('name = "Harbour"')
    call(server.port).ask("connect guest")
    crawler = call(server.port, b"\xff\xfd\x46")
    told = re.search(rb"\xff\xfa\x46\x01(.*)\xff\xf0", crawler.raw)[1].decode()
    facts = dict(pair.split("\x02") for pair in told.split("\x01"))
    lines = [f"{name}\t{value}" for name, value in facts.items()]
    assert crawler.ask("MSSP-REQUEST") == ["", "MSSP-REPLY-START", *lines, "MSSP-REPLY-END"]
    assert before <= int(facts.pop("UPTIME")) <= time.time()
    assert facts == {"NAME": "Harbour", "PLAYERS": "1", "CODEBASE": "mushgm"}


def test_gmcp_tells_the_scene_to_those_who_ask_and_keeps_a_hidden_tn(join, room):
    gm, player, unasked = join(opening=GMCP), join(opening=GMCP), join()
    setup = [
        "+scene/start Docks",
        f"+scene/add {player.name}",
        "+challenge/hidden Door=SKL 7, 2, 1",
    ]
    for_gm = gmcp_after(gm, *setup, f"+hp {player.name}=-1")
    for_player = gmcp_after(player)
    assert for_gm["Scene.Board"]["challenges"][0].pop("tn") == 7
    assert for_gm == {"Scene.Board": for_player["Scene.Board"], "Char.Vitals": {}}
    door = {"name": "Door", "stats": "SKL", "successes": 0, "needed": 2, "hp": 1, "full_hp": 1}
    assert for_player == {
        "Char.Vitals": {"hp": 2, "maxhp": 3},
        "Scene.Board": {
            "title": "Docks",
            "gms": [gm.name],
            "round": 1,
            "phase": "actions",
            "challenges": [door | {"fate": "standing"}],
            "players": [
                {"name": player.name, "hp": 2, "full_hp": 3, "awaited": "roll", "away": False}
            ],
        },
    }
    assert gmcp_after(unasked) == gmcp_after(player, "say hi") == {}

    unasked.send_bytes(GMCP)
    assert gmcp_after(unasked)["Scene.Board"] == for_player["Scene.Board"]
    nothing = {"Scene.Board": {}, "Char.Vitals": {}}
    assert gmcp_after(player, f"+room Beyond {room}") == nothing
    assert gmcp_after(player, f"+room {room}") == for_player
    assert gmcp_after(gm, "+scene/end") == nothing


def test_a_secret_sends_a_player_not_one_byte(join):
    gm, player = join(), join(opening=GMCP)
    gm.ask("+sr/terrain shotgun", f"+scene/add {player.name}")
    player.heard()
    secrets = ["+sr/set Guard/stealth=4", "+sr/sneak Guard", "+roll/gm 2d6"]
    assert "Guard sneaks" in "".join(gm.ask(*secrets))
    assert bytes_after(player) == b""


def test_gmcp_has_the_notice_and_the_clocks(join):
    gm = join(opening=GMCP)
    board = gmcp_after(gm, "+scene/notice On the roof.", "+clock Alarm=3")["Scene.Board"]
    assert board["notice"] == "On the roof."
    assert board["clocks"] == [{"name": "Alarm", "left": 3, "full_left": 3}]


def test_gmcp_leaves_out_empty_fields(join):
    gm, player = join(opening=GMCP), join()
    board = gmcp_after(gm, "+sr/terrain shotgun", f"+scene/add {player.name}")["Scene.Board"]
    assert "phase" not in board
    assert board["players"] == [{"name": player.name, "away": False}]
