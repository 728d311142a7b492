"""A Shadowrun fight on a real host."""

from mushgm import transcript
from tests.doors.bridge.linked import Linked, answer, set_up

FIGHT = """
Gwen> +sr/set Guard/body=3 reaction=2 pistols=2
Gwen> +sr/weapon Guard/pistol=9M heavypistol
Gwen> +sr/copy Guard=2
Ash> +sr/set body=4 reaction=5 rifles=3 pool=4 karma=1 armor 4/2
Ash> +sr/weapon rifle=(STR+0)S reach 1 rifles
Ash> +sr/weapon rifle=9S sporting SA/BF
dice: 5 3 1
Gwen> +sr/init
dice: 1 2 3
Ash> +sr/shoot Guard 2 at 50
dice: 4 4 4  1 1 2
Ash> +sr/karma
Ash> +sr/next
dice: 4 1
Gwen> +sr/shoot Ash at 5
dice: 4 4
Ash> +sr/resist dodge 2
Gwen> +sr/init end
"""


def test_the_room_sees_the_same_fight_as_on_our_own_port(host, tmp_path):
    fight = transcript.read(FIGHT)
    own_port = [line for line in transcript.play(fight) if not line.startswith("(to ")]
    set_up(host)
    players = {name: host.player(name) for name in fight.names}
    onlooker, seen = host.player("Onlooker"), []
    with Linked(tmp_path / "mushgm", host, dice=[f for line in fight.typed for f in line.faces]):
        onlooker.ask()
        for line in fight.typed:
            answer(players[line.name], line.text)
            seen += [f"{line.name}> {line.text}", *onlooker.ask()]
    assert seen == own_port
    assert "[OOC] No hit: Ash dodges Guard 1." in seen
