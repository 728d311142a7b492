"""An output on Twisted's real TCP transport, with the test turning the reactor's handle."""

import ctypes
import random
import select
import socket
import struct
import sys

import pytest
from twisted.internet import tcp
from twisted.internet.protocol import Protocol
from twisted.internet.testing import MemoryReactorClock

from mushgm.doors.telnet.output import Output, WriteBatch, watch_for_dead_link


@pytest.fixture
def sockets():
    with (
        socket.create_server(("127.0.0.1", 0)) as port,
        socket.create_connection(port.getsockname(), timeout=10) as theirs,
        port.accept()[0] as ours,
    ):
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65_536)
        yield ours, theirs


@pytest.fixture
def link(sockets):
    return tcp.Server(sockets[0], Protocol(), ("127.0.0.1", 1), None, 0, MemoryReactorClock())


def drain(link, theirs):
    """Read until Twisted has nothing to write, and return what came."""
    received = bytearray()
    while True:
        writing = [link] if link in link.reactor.getWriters() else []
        readable, writable, _ = select.select([theirs], writing, [], 10 if writing else 0.1)
        if not readable and not writable:
            return received
        if readable:
            received += theirs.recv(1 << 20)
        if writable and link.doWrite():
            link.stopWriting()


def test_bytes_leave_at_the_end_of_their_turn_without_twisteds_queue(link, sockets):
    output = Output(link, link, WriteBatch(link.reactor), 1000)
    for _ in range(2):
        output.send(b"one, ")
        output.send(b"two")
        link.reactor.advance(0)
        assert sockets[1].recv(100) == b"one, two"
    assert not link.reactor.getWriters()


def test_order_holds_through_partial_sends_and_then_the_quick_way_returns(link, sockets):
    output = Output(link, link, WriteBatch(link.reactor), 0)
    dice = random.Random(1)
    for _ in range(3):
        pieces = [dice.randbytes(dice.choice([1, 50, 70_000, 300_000])) for _ in range(20)]
        received = bytearray()
        for piece in pieces:
            output.send_now(piece)
            received += sockets[1].recv(1)
        assert link.reactor.getWriters()
        assert received + drain(link, sockets[1]) == b"".join(pieces)
    output.send_now(b"hello")
    assert sockets[1].recv(100) == b"hello"


def test_closing_waits_for_the_backlog_and_takes_nothing_more(link, sockets):
    output = Output(link, link, WriteBatch(link.reactor), 0)
    output.send(b"x" * 2_000_000)
    output.close()
    output.send_now(b"late")
    assert not link.disconnecting
    assert drain(link, sockets[1]) == b"x" * 2_000_000
    assert link.disconnecting


def test_a_client_that_never_reads_is_dropped_past_the_limit(link):
    output = Output(link, link, WriteBatch(link.reactor), 1_000_000)
    sent = 0
    while link.connected and sent < 5_000_000:
        output.send_now(b"x" * 10_000)
        sent += 10_000
        link.reactor.advance(0)
    assert 1_000_000 < sent < 2_000_000


@pytest.mark.skipif(sys.platform != "linux", reason="the link is cut with a Linux socket filter")
@pytest.mark.parametrize("output", [b"", b"Ann rolls"], ids=["idle", "busy"])
def test_a_dead_link_is_found(sockets, output):
    ours, theirs = sockets
    drop_everything = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0))
    attach_filter = 26
    program = struct.pack("HP", 1, ctypes.addressof(drop_everything))
    theirs.setsockopt(socket.SOL_SOCKET, attach_filter, program)

    watch_for_dead_link(ours, probe_every=1, probes=1)
    ours.sendall(output)
    ours.settimeout(20)
    with pytest.raises(OSError, match="Connection timed out"):
        ours.recv(1)
