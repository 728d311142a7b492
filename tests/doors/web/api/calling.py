"""Another program, as the JSON API's tests play it."""

import json
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from uuid import uuid4

from mushgm.store.database import Database
from mushgm.store.tokens import Tokens
from tests.doors.web.browsing import Response, fetch
from tests.running import PATIENCE

MANUAL = Path(__file__).parents[4].joinpath("docs", "api.md").read_text(encoding="utf-8")
ANN, BOB = {"id": "7", "name": "Ann"}, {"id": "8", "name": "Bob"}


class Caller:
    """It has a token, and a room of its own."""

    def __init__(self, server, token):
        self.server = server
        self.headers = {"Authorization": f"Bearer {token}"}
        self.room = {"id": uuid4().hex, "name": "Docks"}

    def body(self, line, **fields):
        request = {"id": uuid4().hex, "actor": ANN, "room": self.room, "line": line}
        return json.dumps(request | fields).encode()

    def post(self, body, send=fetch):
        return send(f"{self.server.web_url}/api/v1/run", "POST", body, self.headers)

    def run(self, line, **fields):
        return self.post(self.body(line, **fields))

    def texts(self, line, **fields):
        return [message["text"] for message in self.run(line, **fields).json["messages"]]

    def call(self, method, route, body=None):
        url = f"{self.server.web_url}/api/v1/{route}"
        return fetch(url, method, body and json.dumps(body).encode(), self.headers)

    def do(self, route, **fields):
        return self.call(
            "POST", route, {"id": uuid4().hex, "actor": ANN, "room": self.room} | fields
        )

    def view(self, actor=ANN):
        return self.call("POST", "view", {"actor": actor, "room": self.room}).json["view"]

    def news(self, after=0):
        return self.call("GET", f"news?after={after}").json

    def start(self, method, route, body=b""):
        """Send a request, and return a connection whose `getresponse()` waits for its answer."""
        connection = HTTPConnection("127.0.0.1", self.server.web_port, timeout=PATIENCE)
        connection.request(method, f"/api/v1/{route}", body, self.headers)
        self.call("GET", "news")  # Requests are taken in turn, so that one has now begun.
        return connection


def answer_of(connection):
    with closing(connection), connection.getresponse() as response:
        return Response(response.status, response.headers, response.read().decode())


def new_token(server, realm):
    return server.staff("token", "add", realm).stdout.strip()


def new_caller(server):
    """In a realm of its own. The token is written directly, which saves starting a program."""
    with closing(Database.open(server.data)) as database, database.transaction():
        return Caller(server, Tokens(database).add(uuid4().hex, 0))
