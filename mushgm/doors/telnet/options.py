"""What a client can do, learnt by option negotiation. No I/O, and nothing waits for an answer."""

import re
from collections.abc import Mapping

from mushgm.doors.telnet.wire import (
    BINARY,
    CHARSET,
    DO,
    DONT,
    GMCP,
    MSSP,
    NAWS,
    TIMING_MARK,
    TTYPE,
    WILL,
    WONT,
    Negotiation,
    Subnegotiation,
)

# No SGA: it puts GNU telnet into character mode. BINARY stops it mangling UTF-8.
_OPENING = [(DO, NAWS), (DO, TTYPE), (WILL, CHARSET), (DO, BINARY), (WILL, MSSP), (WILL, GMCP)]
OPENING = b"".join(bytes(Negotiation(*offer)) for offer in _OPENING)

# What we will agree to. A set of these is an int, with one bit for each.
_BITS = {offer: 1 << n for n, offer in enumerate([*_OPENING, (WILL, BINARY), (DO, CHARSET)])}
_OPENING_BITS = sum(_BITS[offer] for offer in _OPENING)

_SEND_TERMINAL_TYPE = bytes(Subnegotiation(TTYPE, b"\x01"))
_TERMINAL_TYPES = 3  # the client's name, its terminal's, then MTTS
_MTTS = re.compile(rb"MTTS (\d{1,9})")
_MTTS_COLOUR, _MTTS_UTF8, _MTTS_SCREEN_READER = 1, 4, 64

_REQUEST, _ACCEPTED, _REJECTED = b"\x01", b"\x02", b"\x03"  # RFC 2066
_TABLE_OFFER = b"[TTABLE]"  # A request may first offer to take a translation table.
_CHARSETS = {b"UTF-8": "utf-8", b"ISO-8859-1": "latin-1", b"US-ASCII": "ascii"}  # best first
_OFFER_CHARSETS = bytes(Subnegotiation(CHARSET, b";".join([_REQUEST, *_CHARSETS])))


class Options:
    """One client's side of the story. `hear` and `learn` return the bytes to answer with."""

    __slots__ = (
        "_agreed",
        "_charset",
        "_mtts",
        "_offered",
        "_terminal_types",
        "colour",
        "width",
    )

    def __init__(self) -> None:
        self.width: int | None = None
        self.colour = False
        self._charset: str | None = None
        self._mtts = 0
        self._terminal_types = 0
        self._offered = _OPENING_BITS
        self._agreed = 0

    @property
    def encoding(self) -> str:
        """ASCII until told otherwise: TinyFugue sends UTF-8, yet loses text when sent it."""
        return self._charset or ("utf-8" if self._mtts & _MTTS_UTF8 else "ascii")

    @property
    def screen_reader(self) -> bool:
        return bool(self._mtts & _MTTS_SCREEN_READER)

    def wants(self, option: int) -> bool:
        return bool(self._agreed & _BITS[WILL, option])

    def hear(self, heard: Negotiation) -> bytes:
        """Never confirms what is already so, or the two ends would loop."""
        option = heard.option
        if heard == Negotiation(DO, TIMING_MARK):  # a question each time; GNU telnet waits for it
            return bytes(Negotiation(WILL, option))
        yes, no = (DO, DONT) if heard.verb in (WILL, WONT) else (WILL, WONT)
        bit = _BITS.get((yes, option), 0)
        offered, agreed = self._offered & bit, self._agreed & bit
        self._offered &= ~bit
        if heard.verb in (WONT, DONT):
            self._agreed &= ~bit
            return bytes(Negotiation(no, option)) if agreed else b""
        if not bit:
            return bytes(Negotiation(no, option))
        if agreed:
            return b""
        self._agreed |= bit
        answer = b"" if offered else bytes(Negotiation(yes, option))
        if option == TTYPE and not self._terminal_types:
            return answer + _SEND_TERMINAL_TYPE
        if (yes, option) == (WILL, CHARSET):
            return answer + _OFFER_CHARSETS
        return answer

    def learn(self, told: Subnegotiation) -> bytes:
        kind, rest = told.payload[:1], told.payload[1:].upper()
        if told.option == NAWS and len(told.payload) == 4:
            self.width = int.from_bytes(told.payload[:2]) or None
        elif told.option == TTYPE and kind == b"\0":
            return self._learn_terminal_type(rest)
        elif told.option == CHARSET and kind == _ACCEPTED:
            self._charset = _CHARSETS.get(rest.strip(), self._charset)
        elif told.option == CHARSET and kind == _REQUEST:
            return self._choose_charset(rest)
        return b""

    def _learn_terminal_type(self, name: bytes) -> bytes:
        self._terminal_types += 1
        if mtts := _MTTS.fullmatch(name):
            self._mtts = int(mtts[1])
            self.colour = bool(self._mtts & _MTTS_COLOUR)
            return b""
        if self._terminal_types == 1:
            self.colour = name not in (b"DUMB", b"UNKNOWN")
            if name == b"ANSI":  # Windows' telnet. Asked again, it turns to other key codes.
                return b""
        return _SEND_TERMINAL_TYPE if self._terminal_types < _TERMINAL_TYPES else b""

    def _choose_charset(self, request: bytes) -> bytes:
        if request.startswith(_TABLE_OFFER):
            request = request[len(_TABLE_OFFER) + 1 :]  # with the version byte behind it
        names = request[1:].split(request[:1] or b";")  # the first byte is the separator
        for name, encoding in _CHARSETS.items():
            if name in names:
                self._charset = encoding
                return bytes(Subnegotiation(CHARSET, _ACCEPTED + name))
        return bytes(Subnegotiation(CHARSET, _REJECTED))


def mssp_subnegotiation(facts: Mapping[str, str]) -> bytes:
    """Answer a game-listing crawler that asked by negotiation."""
    pairs = "".join(f"\x01{name}\x02{value}" for name, value in facts.items())
    return bytes(Subnegotiation(MSSP, pairs.encode()))


def mssp_text(facts: Mapping[str, str]) -> str:
    """Answer one that typed MSSP-REQUEST."""
    pairs = "".join(f"{name}\t{value}\n" for name, value in facts.items())
    return f"\nMSSP-REPLY-START\n{pairs}MSSP-REPLY-END"
