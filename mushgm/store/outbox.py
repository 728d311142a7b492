"""Lines that a host MUSH has yet to show."""

from collections.abc import Iterable

from attrs import frozen

from .database import Database

_ID_OF_RECEIPT = "coalesce((SELECT id FROM outbox WHERE realm = ?1 AND receipt = ?2), 0)"


@frozen
class Waiting:
    id: int
    receipt: str
    audience: str
    text: str


@frozen
class Outbox:
    _database: Database
    _realm: str

    def add(self, lines: Iterable[tuple[str, str]]) -> None:
        """Add each audience and text."""
        for audience, text in lines:
            self._database.write(
                "INSERT INTO outbox (realm, audience, text) VALUES (?, ?, ?)",
                (self._realm, audience, text),
            )

    def after(self, receipt: str, most: int) -> list[Waiting]:
        """The oldest lines that follow a receipt. One that we do not know precedes them all."""
        rows = self._database.read(
            "SELECT id, receipt, audience, text FROM outbox"
            f" WHERE realm = ?1 AND id > {_ID_OF_RECEIPT} ORDER BY id LIMIT ?3",
            (self._realm, receipt, most),
        )
        return [Waiting(*row) for row in rows]

    def forget_through(self, receipt: str) -> None:
        self._database.write(
            f"DELETE FROM outbox WHERE realm = ?1 AND id <= {_ID_OF_RECEIPT}",
            (self._realm, receipt),
        )

    def newest_id(self) -> int:
        return int(self._database.read("SELECT coalesce(max(id), 0) FROM outbox").fetchone()[0])

    def backlog(self, audience: str) -> int:
        """How many characters are waiting for one audience."""
        query = "SELECT total(length(text)) FROM outbox WHERE realm = ? AND audience = ?"
        return int(self._database.read(query, (self._realm, audience)).fetchone()[0])
