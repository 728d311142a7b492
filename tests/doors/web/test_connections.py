"""The bounds on a connection, on a clock that the test moves."""

import sqlite3
import weakref

import pytest
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from mushgm.doors.web.connection import HELD_BYTES, REQUEST_SECONDS, STALL_SECONDS, Listener
from mushgm.doors.web.exchange import QuietSite
from mushgm.doors.web.stream import Stream
from mushgm.rules.sliced import finish

GET = b"GET /scene/secret HTTP/1.1\r\nHost: x\r\n\r\n"


def hold_open(exchange):
    Stream(exchange, "text/plain", lambda _: None).send(b"x")


def listening(handle=hold_open, limit=0):
    clock = Clock()
    return Listener(QuietSite(handle, finish, clock), clock, limit)


def connect(listener, data=b""):
    connection = listener.buildProtocol(None)
    connection.makeConnection(StringTransport())
    connection.dataReceived(data)
    return connection


def test_a_request_that_trickles_in_is_cut_at_the_deadline():
    listener = listening()
    connection = connect(listener, b"GET /")
    for _ in range(REQUEST_SECONDS):
        assert not connection.transport.disconnected
        connection.dataReceived(b"x")
        listener.clock.advance(1)
    assert connection.transport.disconnected


def test_a_stream_may_be_quiet_for_ever_but_not_stalled():
    listener = listening()
    quiet, slow, stalled = (connect(listener, GET) for _ in range(3))
    slow.pauseProducing()
    stalled.pauseProducing()
    listener.clock.advance(STALL_SECONDS - 1)
    slow.resumeProducing()
    listener.clock.advance(3_600)
    assert [each.transport.disconnected for each in (quiet, slow, stalled)] == [False, False, True]


def test_an_answer_that_is_never_taken_is_given_up():
    listener = listening(lambda exchange: exchange.answer("text/plain", "x"))
    connection = connect(listener, GET)
    listener.clock.advance(STALL_SECONDS)
    assert connection.transport.disconnected


def test_unread_answers_and_unfinished_requests_share_one_bound_and_the_oldest_goes():
    streams = []
    listener = listening(lambda exchange: streams.append(Stream(exchange, "x/y", lambda _: None)))
    unfinished = connect(listener, b"POST / HTTP/1.1\r\nContent-Length: 99\r\n\r\nx")
    readers = [connect(listener, GET) for _ in range(5)]
    for reader, stream in zip(readers, streams, strict=True):
        reader.pauseProducing()
        stream.send(b"x" * (HELD_BYTES // 4))
        if reader is readers[0]:
            reader.resumeProducing()
    cut = [each.transport.disconnected for each in (unfinished, *readers)]
    assert cut == [True, False, True, False, False, False]


def test_unsent_bytes_go_as_soon_as_their_connection_does():
    connection = connect(listening(), GET)
    socket = weakref.ref(connection.transport)
    connection.connectionLost()
    assert socket() is None


def test_a_connection_serves_one_request():
    listener = listening(lambda exchange: exchange.answer("text/plain", "x"))
    assert connect(listener, GET * 3).transport.value().count(b"200 OK") == 1


def test_at_the_limit_the_longest_idle_makes_way_and_the_busy_never():
    listener = listening(limit=3)
    busy, oldest, idle = connect(listener, GET), connect(listener), connect(listener)
    connect(listener, GET)
    assert [each.transport.disconnected for each in (busy, oldest, idle)] == [False, True, False]
    oldest.connectionLost()
    idle.dataReceived(GET)
    assert listener.buildProtocol(None) is None


@pytest.mark.parametrize(
    ("error", "status"), [(ValueError("oops"), b"500"), (sqlite3.DatabaseError("damaged"), b"503")]
)
def test_a_fault_is_logged_without_the_link_and_not_shown(caplog, error, status):
    def fail(exchange):
        raise error

    answer = connect(listening(fail), GET).transport.value()
    assert answer.split()[1] == status
    assert str(error).encode() not in answer
    assert str(error) in caplog.text
    assert "secret" not in caplog.text


def test_a_download_that_breaks_is_cut_rather_than_ended():
    def pieces():
        yield b"start"
        raise ValueError

    def download(exchange):
        stream = Stream(exchange, "text/plain", lambda _: None)
        stream.pour(pieces(), then=stream.end)

    transport = connect(listening(download), GET).transport
    assert transport.disconnected
    assert transport.value().endswith(b"start\r\n")
