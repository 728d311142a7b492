"""The shape of the hot path: what is rendered and written for one command."""

from mushgm.doors.telnet import audience
from mushgm.doors.telnet.wire import DO, GMCP, Negotiation
from mushgm.transcript import Stage


class Writes(list):
    send = list.append


def test_one_render_for_each_kind_of_reader_and_one_write_for_each_socket(monkeypatch):
    stage = Stage([f"Player {letter}" for letter in "ABCDEFGHIJ"])
    listeners, screens = audience.Audience(stage.game.world), []
    for number, actor in enumerate(stage.actors.values()):
        screen = audience.Screen(Writes())
        screen.options.width, screen.options.colour = 70 + number, number % 2 == 1
        screen.options.hear(Negotiation(DO, GMCP))
        screen.restyle()
        listeners.add(actor, screen)
        screens.append(screen)
    styles, render = [], audience.render
    monkeypatch.setattr(
        audience, "render", lambda blocks, style: styles.append(style) or render(blocks, style)
    )

    stage.dice.faces.extend([3, 4])
    listeners.deliver(stage.run("Player A", "+roll 2d6+4"))
    assert [style.colour for style in styles] == [False, True]
    assert [screen.outlet for screen in screens] == 5 * [
        [b"Player A rolls 2d6+4: 11.\r\n"],
        [b"\x1b[1mPlayer A rolls 2d6+4: 11.\x1b[0m\r\n"],
    ]

    listeners.deliver(stage.run("Player A", "+challenge Door (SKL 7)"))
    for screen in screens:
        [_, write] = screen.outlet
        assert write.index(b"starts a scene") < write.index(b"Door") < write.index(b"Scene.Board")
