"""A visitor's part in the abuse benchmark: asking for the largest pages, and reading none."""

import socket
from collections import deque
from urllib.parse import urlsplit

from tests.doors.web.browsing import links

HELD_OPEN = 550  # Within the web port's limit on connections, so that each is answered.


class UnreadPages:
    """`gm` is a telnet client in a room of its own. Call `ask_again` over and over."""

    def __init__(self, gm):
        gm.ask("+scene/start")
        for _ in range(20):
            gm.ask("@emit " + "&" * 16_000)  # Each becomes five characters of HTML.
        self._link = urlsplit(links(gm)[0])
        self._sockets = deque()
        self.asked = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        while self._sockets:
            self._sockets.pop().close()

    def ask_again(self):
        page = socket.socket()
        page.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        page.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)  # Or loopback swallows it all.
        self._sockets.append(page)
        page.connect((self._link.hostname, self._link.port))
        path = self._link.path + ("", "/events")[self.asked % 2]
        page.sendall(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        page.recv(1)
        self.asked += 1
        if len(self._sockets) > HELD_OPEN:
            self._sockets.popleft().close()
