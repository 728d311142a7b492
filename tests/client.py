"""A small blocking MU client, for tests that talk to a real server.

with Client(port) as ann:
    ann.create("Ann")
    assert ann.ask("say hi") == ['You say, "hi"']
"""

import itertools
import re
import socket

PASSWORD = "correct-horse"

# Written apart from the server's parser, so that one cannot hide the other's mistake.
_COMMAND = rb"\xff\xfa(?:[^\xff]|\xff\xff)*\xff\xf0|\xff[\xfb-\xfe].|\xff[\xf0-\xf9]"
_LINE = re.compile(rb"(?:%b|[^\xff\n]|\xff\xff)*+\n" % _COMMAND, re.DOTALL)
_UNSEEN = re.compile(rb"%b|\x1b\[[0-9;]*m|\r?\n" % _COMMAND, re.DOTALL)


class Client:
    """Like netcat, it answers no negotiation. Lines come without telnet commands or colour."""

    def __init__(self, port, *, host="127.0.0.1", source=None, tls=None, timeout=20):
        """`source` is a loopback address to call from; `tls` is an `ssl.SSLContext`."""
        self.socket = socket.create_connection((host, port), timeout, source and (source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_hostname="localhost")
        self.raw = bytearray()  # every byte received so far
        self._read_to = 0
        self._marks = itertools.count(1)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.socket.close()

    def send(self, *lines):
        """Type the lines, in one write."""
        self.send_bytes("".join(f"{line}\r\n" for line in lines).encode())

    def send_bytes(self, data):
        self.socket.sendall(data)

    def line(self):
        """Wait for the next line. Raise EOFError if the server hangs up first."""
        while not (found := _LINE.match(self.raw, self._read_to)):
            try:
                data = self.socket.recv(65536)
            except ConnectionResetError:
                data = b""
            except TimeoutError:
                raise TimeoutError(f"nothing came after {bytes(self.raw[-500:])}") from None
            if not data:
                raise EOFError(f"the server hung up after {bytes(self.raw[-500:])}")
            self.raw += data
        self._read_to = found.end()
        return _UNSEEN.sub(b"", found[0]).decode()

    def until(self, text):
        """Return the lines up to and including the next that holds `text`."""
        lines = [self.line()]
        while text not in lines[-1]:
            lines.append(self.line())
        return lines

    def until_closed(self):
        """Return the lines that come before the server hangs up."""
        lines = []
        try:
            while True:
                lines.append(self.line())
        except EOFError:
            return lines

    def heard(self):
        """Return every unread line sent so far, which may be none. It counts as one command."""
        mark = f"mark-{next(self._marks)}-of-the-client"
        self.send(f"IDLE {mark}")  # echoed in its turn, behind whatever was typed before
        return self.until(mark)[:-1]

    def ask(self, *lines):
        """Type the lines, and return everything unread once they have run."""
        self.send(*lines)
        return self.heard()

    def create(self, name, password=PASSWORD):
        return self.ask(f'create "{name}" {password}')

    def connect(self, name, password=PASSWORD):
        return self.ask(f'connect "{name}" {password}')
