"""Opening, upgrading and copying the data, on real files."""

import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from mushgm.store import database as module
from mushgm.store.database import FILE_NAME, Database
from mushgm.store.problems import DataProblem

ADD = "INSERT INTO accounts (name, name_key, password_hash, created) VALUES (?1, ?1, '', 0)"


@pytest.fixture
def database(tmp_path):
    with closing(Database.open(tmp_path)) as database:
        yield database


@pytest.fixture
def migrations(tmp_path_factory, monkeypatch):
    """A copy of the real migrations, for a test to add the next release's to."""
    folder = shutil.copytree(module.MIGRATIONS, tmp_path_factory.mktemp("next") / "migrations")
    monkeypatch.setattr(module, "MIGRATIONS", folder)
    return folder


def query(path, sql):
    """What another program sees, which is only what has been committed."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [row[0] for row in connection.execute(sql)]


def names(folder, file=FILE_NAME):
    return query(folder / file, "SELECT name FROM accounts ORDER BY id")


def with_ann(folder):
    with closing(Database.open(folder)) as database:
        database.write_and_commit(ADD, [["Ann"]])
    return folder / FILE_NAME


def test_a_write_lasts_only_once_committed(database, tmp_path):
    database.write(ADD, ["Ann"])
    database.rollback()
    database.write(ADD, ["Bob"])
    assert names(tmp_path) == []
    database.commit()
    assert names(tmp_path) == ["Bob"]


@pytest.mark.parametrize("earlier", [[], ["Ann"]])
@pytest.mark.parametrize("rows", [[], ["Bob"], ["Bob", "Cat"]])
def test_write_and_commit_keeps_everything(database, tmp_path, earlier, rows):
    for name in earlier:
        database.write(ADD, [name])
    database.write_and_commit(ADD, [[name] for name in rows])
    assert names(tmp_path) == earlier + rows


def test_write_and_commit_keeps_nothing_if_one_row_fails(database, tmp_path):
    database.write(ADD, ["Ann"])
    with pytest.raises(sqlite3.IntegrityError):
        database.write_and_commit(ADD, [["Bob"], ["Bob"]])
    database.write_and_commit(ADD, [["Cat"]])
    assert names(tmp_path) == ["Cat"]


@pytest.mark.parametrize(("wanted", "synchronous"), [(False, 1), (True, 2)])
def test_surviving_power_loss_syncs_each_commit(tmp_path, wanted, synchronous):
    with closing(Database.open(tmp_path, survive_power_loss=wanted)) as database:
        assert database.read("PRAGMA synchronous").fetchone() == (synchronous,)
        assert database.read("PRAGMA journal_mode").fetchone() == ("wal",)


def test_every_file_is_private(tmp_path):
    folder = tmp_path / "new" / "data"
    with closing(Database.open(folder, serving=True)) as database:
        database.back_up(folder / "copy.db")
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()}
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert modes == dict.fromkeys(
        ["mushgm.db", "mushgm.db-wal", "mushgm.db-shm", "server.lock", "copy.db"], 0o600
    )


def test_a_restored_file_is_made_private(tmp_path):
    path = with_ann(tmp_path)
    path.chmod(0o644)
    Database.open(tmp_path).close()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def overwrite(path):
    path.write_text("Dear diary, " * 100)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:6000])


def make_foreign(path):
    path.unlink()
    query(path, "CREATE TABLE recipes (name)")


def make_newer(path):
    query(path, "PRAGMA user_version = 999")


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (overwrite, "is damaged or is not a database. Restore a backup."),
        (cut_short, "is damaged or is not a database. Restore a backup."),
        (make_foreign, "belongs to another program. Choose another data folder."),
        (make_newer, "was written by a newer mushgm. Upgrade mushgm, or restore an older backup."),
    ],
)
def test_unusable_data_is_named_and_left_as_it_was(tmp_path, spoil, said):
    path = with_ann(tmp_path)
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(DataProblem) as problem:
        Database.open(tmp_path)
    assert str(problem.value) == f"{path} {said}"
    assert path.read_bytes() == before


def test_a_file_is_no_data_folder(tmp_path):
    path = with_ann(tmp_path)
    with pytest.raises(DataProblem, match=r"mushgm\.db is not a folder"):
        Database.open(path)


def test_one_server_at_a_time_but_any_number_of_others(tmp_path):
    with closing(Database.open(tmp_path, serving=True)):
        with pytest.raises(DataProblem, match="Another mushgm server is using"):
            Database.open(tmp_path, serving=True)
        with_ann(tmp_path)
    Database.open(tmp_path, serving=True).close()
    assert names(tmp_path) == ["Ann"]


def next_migration(migrations, **scripts):
    version = module.latest_version()
    for subject, sql in scripts.items():
        (migrations / f"{version + 1:03}-{subject}.sql").write_text(sql)
    return version


def test_an_upgrade_backs_up_first_and_matches_a_fresh_database(tmp_path, migrations):
    old = with_ann(tmp_path / "old")
    version = next_migration(
        migrations, a="CREATE TABLE pets (name)", b="INSERT INTO pets VALUES ('Rex') -- no ;"
    )
    Database.open(old.parent).close()
    fresh = with_ann(tmp_path / "fresh")

    schema = "SELECT sql FROM sqlite_master ORDER BY name"
    assert query(old, schema) == query(fresh, schema)
    assert query(old, "SELECT name FROM accounts UNION SELECT name FROM pets") == ["Ann", "Rex"]
    backup = old.with_name(f"mushgm-before-upgrade-{version}.db")
    assert query(backup, "PRAGMA user_version") == [version]
    assert names(backup.parent, backup.name) == ["Ann"]


def test_a_failed_upgrade_changes_nothing(tmp_path, migrations):
    path = with_ann(tmp_path)
    version = next_migration(migrations, a="DELETE FROM accounts;", b="DROP TABLE nowhere;")
    with pytest.raises(DataProblem, match="no such table: nowhere"):
        Database.open(tmp_path)
    assert (names(tmp_path), query(path, "PRAGMA user_version")) == (["Ann"], [version])


def test_no_upgrade_happens_under_a_running_server(tmp_path, migrations):
    with closing(Database.open(tmp_path, serving=True)):
        version = next_migration(migrations, a="CREATE TABLE pets (name);")
        with pytest.raises(DataProblem, match="Stop it first"):
            Database.open(tmp_path)
    assert query(tmp_path / FILE_NAME, "PRAGMA user_version") == [version]


def test_a_backup_holds_what_was_committed_and_no_more(database, tmp_path):
    database.write_and_commit(ADD, [["Ann"]])
    database.write(ADD, ["Bob"])
    with closing(Database.open(tmp_path)) as other:
        other.back_up(tmp_path / "copy.db")
    assert [path.name for path in tmp_path.glob("copy*")] == ["copy.db"]
    assert names(tmp_path, "copy.db") == ["Ann"]


def test_damage_deep_in_the_file_never_passes_for_a_backup(tmp_path):
    path = with_ann(tmp_path)
    [page] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'accounts'")
    [size] = query(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    with closing(Database.open(tmp_path)) as database, pytest.raises(DataProblem):
        database.back_up(tmp_path / "copy.db")
    assert list(tmp_path.glob("copy*")) == []


def test_a_lock_is_waited_for_once_and_not_by_every_command(tmp_path):
    def wait():
        return database.read("PRAGMA busy_timeout").fetchone()[0]

    def write():
        with database.transaction():
            database.write("DELETE FROM accounts")

    with (
        closing(Database.open(tmp_path)) as database,
        closing(sqlite3.connect(tmp_path / FILE_NAME)) as other,
    ):
        other.execute("BEGIN IMMEDIATE")
        waits = []
        for _ in range(3):
            waits.append(wait())
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                write()
        other.rollback()
        write()
        assert [*waits, wait()] == [50, 0, 0, 50]


def test_deleted_text_leaves_the_file_whichever_way_sqlite_was_built(tmp_path, monkeypatch):
    connect = sqlite3.connect

    def connect_as_on_windows(*args, **options):
        connection = connect(*args, **options)
        connection.execute("PRAGMA secure_delete = OFF")  # Debian's SQLite alone starts with it on.
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect_as_on_windows)
    with closing(Database.open(tmp_path, serving=True)) as database:
        with database.transaction():
            database.write("INSERT INTO message_of_the_day VALUES (1, ?)", ["tryst " * 50])
        with database.transaction():
            database.write("DELETE FROM message_of_the_day WHERE id = 1")
    assert b"tryst" not in (tmp_path / FILE_NAME).read_bytes()


def test_an_sqlite_without_json_is_named_before_anything_is_written(tmp_path, monkeypatch):
    class WithoutJson(sqlite3.Connection):
        def execute(self, sql):
            return super().execute(sql.replace("json", "no_such_function"))

    monkeypatch.setattr(sqlite3, "connect", WithoutJson)
    with pytest.raises(DataProblem, match="needs SQLite's JSON functions"):
        Database.open(tmp_path)
    assert not list(tmp_path.iterdir())


def test_too_old_an_sqlite_is_named_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 7, 17))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.7.17")
    with pytest.raises(DataProblem, match=r"needs SQLite 3\.\d+ or later, but .* has 3\.7\.17\."):
        Database.open(tmp_path)
    assert not list(tmp_path.iterdir())
