"""Telnet's bytes (RFC 854), with no I/O: bytes in and events out, text in and bytes out.

Twisted's own parser raises on commands that real clients send, and holds back a lone CR.
"""

import re

from attrs import frozen

from mushgm.settings import exceeds
from mushgm.text.encoding import fit

SE, SB, WILL, WONT, DO, DONT, IAC = 240, 250, 251, 252, 253, 254, 255
BINARY, TIMING_MARK, TTYPE, NAWS, CHARSET, MSSP, GMCP = 0, 6, 24, 31, 42, 70, 201

_FIRST_COMMAND = 236
_LONGEST_SUBNEGOTIATION = 4096
_MOST_BYTES_IN_A_CHARACTER = 4

_PLAIN_LINE = re.compile(rb"([ -~]+)\r?\n")
_TOKEN = re.compile(rb"[^\xff]+|\xff[\xfb-\xfe].|\xff[^\xfb-\xfe]|(?P<unfinished>.+)", re.DOTALL)
_LINE_END = re.compile(rb"[\r\n]+")
_ERASER = re.compile("[\b\x7f]")


@frozen
class TooLong:
    """A line that passed the limit, and was thrown away."""


@frozen
class Negotiation:
    verb: int
    option: int

    def __bytes__(self) -> bytes:
        return bytes([IAC, self.verb, self.option])


@frozen
class Subnegotiation:
    option: int
    payload: bytes

    def __bytes__(self) -> bytes:
        return bytes([IAC, SB, self.option]) + _escape(self.payload) + bytes([IAC, SE])


Event = str | TooLong | Negotiation | Subnegotiation


class Parser:
    """Gives the same events however the bytes are split. A `str` is a typed line.

    Empty lines mean nothing on a MUSH and are dropped, so CR LF needs no care: it is a line's end
    and then an empty line.
    """

    __slots__ = ("_command", "_line", "_line_length", "_subnegotiation")

    def __init__(self, line_length: int) -> None:
        self._line_length = line_length
        self._line = b""
        self._command = b""  # the start of one that the last read cut short
        self._subnegotiation: bytes | None = None

    def feed(self, data: bytes) -> list[Event]:
        between_lines = not self._line and not self._command and self._subnegotiation is None
        plain = between_lines and _PLAIN_LINE.fullmatch(data)
        if plain and not exceeds(len(data), self._line_length):
            return [plain[1].decode()]  # nearly every read

        events: list[Event] = []
        data, self._command = self._command + data, b""
        for token in _TOKEN.finditer(data):
            if token.lastgroup:
                self._command = token[0]
            elif self._subnegotiation is None:
                self._read(token[0], events)
            else:
                self._read_subnegotiation(self._subnegotiation, token[0], events)
        return events

    def _read(self, token: bytes, events: list[Event]) -> None:
        if token[0] != IAC or token[1] < _FIRST_COMMAND:  # or Latin-1's 255, left undoubled
            self._read_text(token, events)
        elif token[1] == IAC:
            self._read_text(token[1:], events)
        elif token[1] == SB:
            self._subnegotiation = b""
        elif token[1] >= WILL:
            events.append(Negotiation(token[1], token[2]))

    def _read_text(self, text: bytes, events: list[Event]) -> None:
        *lines, rest = _LINE_END.split(text.replace(b"\0", b""))
        for end in lines:
            line, self._line = self._line + end, b""
            if exceeds(len(line), self._most_bytes):
                events.append(TooLong())
            elif line:
                typed = _decode(line)
                events.append(TooLong() if exceeds(len(typed), self._line_length) else typed)
        if not exceeds(len(self._line), self._most_bytes):
            self._line += rest

    def _read_subnegotiation(self, body: bytes, token: bytes, events: list[Event]) -> None:
        # A client that forgets to double a window height of 255 seems to escape the closing IAC.
        undoubled = token[0] == SE and len(body) == 5 and (body[0], body[4]) == (NAWS, IAC)
        if undoubled or token == b"\xff\xf0":
            self._subnegotiation = None
            if 0 < len(body) <= _LONGEST_SUBNEGOTIATION:
                events.append(Subnegotiation(body[0], body[1:]))
            if undoubled:
                self._read_text(token[1:], events)
        elif len(body) <= _LONGEST_SUBNEGOTIATION:
            self._subnegotiation = body + (b"\xff" if token == b"\xff\xff" else token)

    @property
    def _most_bytes(self) -> int:
        return self._line_length * _MOST_BYTES_IN_A_CHARACTER


def encode(text: str, encoding: str) -> bytes:
    """Return whole lines, ready for the socket."""
    lines = fit(text, encoding).replace("\n", "\r\n") + "\r\n"
    return _escape(lines.encode(encoding, errors="replace"))


def _escape(data: bytes) -> bytes:
    return data.replace(b"\xff", b"\xff\xff")


def _decode(line: bytes) -> str:
    try:
        text = line.decode().removeprefix("\N{BYTE ORDER MARK}")
    except UnicodeDecodeError:
        text = line.decode("cp1252", errors="replace")  # what "Latin-1" means on Windows
    return _apply_backspaces(text) if _ERASER.search(text) else text


def _apply_backspaces(text: str) -> str:
    """Clients that send each key as it is pressed, like Windows' telnet, leave this to us."""
    kept: list[str] = []
    for character in text:
        if character in "\b\x7f":
            del kept[-1:]
        else:
            kept.append(character)
    return "".join(kept)
