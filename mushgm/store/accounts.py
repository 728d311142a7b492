"""The accounts of mushgm's own port, and the message that greets them."""

from attrs import field, frozen

from mushgm.store.database import Database

_SELECT = "SELECT id, name, password_hash, staff, banned, created, generation FROM accounts"


@frozen
class Account:
    id: int
    name: str
    password_hash: str = field(repr=False)
    staff: bool = field(converter=bool)
    banned: bool = field(converter=bool)
    created: int  # seconds since 1970
    generation: int = 0  # A sign-in that a browser has kept lasts while this stays the same.


@frozen
class Accounts:
    """Nothing is cached, as `mushgm user` edits the same rows."""

    _database: Database

    def find(self, name_key: str) -> Account | None:
        return self._one("name_key", name_key)

    def get(self, account_id: int) -> Account | None:
        return self._one("id", account_id)

    def of_player(self, person: str) -> Account | None:
        """By the id of a player of mushgm's own port. A guest has no account."""
        return self.get(int(person)) if person.isdecimal() else None

    def all(self) -> list[Account]:
        return [Account(*row) for row in self._database.read(f"{_SELECT} ORDER BY name_key")]

    def names(self) -> list[str]:
        return [name for (name,) in self._database.read("SELECT name FROM accounts")]

    def add(
        self, name: str, name_key: str, password_hash: str, *, now: float, staff: bool = False
    ) -> Account | None:
        """Return the new account, or None if the name is taken."""
        added = self._database.write(
            "INSERT INTO accounts (name, name_key, password_hash, staff, created)"
            " VALUES (?, ?, ?, ?, ?) ON CONFLICT (name_key) DO NOTHING",
            (name, name_key, password_hash, staff, int(now)),
        )
        return self.find(name_key) if added.rowcount else None

    def set_password_hash(self, account_id: int, password_hash: str) -> None:
        self._database.write(
            "UPDATE accounts SET password_hash = ? WHERE id = ?", (password_hash, account_id)
        )
        self.end_sign_ins(account_id)

    def rehash(self, account: Account, password_hash: str) -> None:
        """Store another hash of the same password, unless that has changed meanwhile."""
        self._database.write(
            "UPDATE accounts SET password_hash = ? WHERE id = ? AND password_hash = ?",
            (password_hash, account.id, account.password_hash),
        )

    def set_staff(self, account_id: int, staff: bool) -> None:
        self._database.write("UPDATE accounts SET staff = ? WHERE id = ?", (staff, account_id))

    def set_banned(self, account_id: int, banned: bool) -> None:
        self._database.write("UPDATE accounts SET banned = ? WHERE id = ?", (banned, account_id))
        if banned:
            self.end_sign_ins(account_id)

    def end_sign_ins(self, account_id: int) -> None:
        self._database.write(
            "UPDATE accounts SET generation = generation + 1 WHERE id = ?", (account_id,)
        )

    def end_all_sign_ins(self) -> None:
        self._database.write("UPDATE accounts SET generation = generation + 1")

    def delete(self, account_id: int) -> None:
        self._database.write("DELETE FROM accounts WHERE id = ?", (account_id,))

    def message_of_the_day(self) -> str:
        row = self._database.read("SELECT text FROM message_of_the_day").fetchone()
        return str(row[0]) if row else ""

    def set_message_of_the_day(self, text: str) -> None:
        self._database.write("REPLACE INTO message_of_the_day (id, text) VALUES (1, ?)", (text,))

    def _one(self, column: str, value: int | str) -> Account | None:
        row = self._database.read(f"{_SELECT} WHERE {column} = ?", (value,)).fetchone()
        return Account(*row) if row else None
