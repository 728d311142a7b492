from contextlib import suppress

import pytest
from attrs import evolve

from mushgm.store.accounts import Account, Accounts
from mushgm.store.database import Database


@pytest.fixture
def accounts():
    return Accounts(Database.in_memory())


def test_an_account_is_found_by_key_and_by_id(accounts):
    zoe = accounts.add("Zoë", "zoe", "hash", now=5.5)
    assert zoe == Account(zoe.id, "Zoë", "hash", staff=False, banned=False, created=5)
    assert accounts.find("zoe") == accounts.get(zoe.id) == zoe
    assert accounts.find("ann") is None


def test_a_taken_name_leaves_its_account_alone(accounts):
    zoe = accounts.add("Zoë", "zoe", "hash", now=0)
    assert accounts.add("ZOE", "zoe", "other", now=1, staff=True) is None
    assert accounts.all() == [zoe]


def test_an_id_is_never_reused(accounts):
    first = accounts.add("Ann", "ann", "hash", now=0)
    accounts.delete(first.id)
    assert accounts.add("Ann", "ann", "hash", now=0).id != first.id
    assert accounts.get(first.id) is None


def test_changes_touch_one_account(accounts):
    bob, ann = (accounts.add(name, name.lower(), "old", now=0) for name in ("Bob", "Ann"))
    accounts.set_staff(ann.id, True)
    accounts.set_banned(ann.id, True)
    accounts.set_password_hash(ann.id, "new")
    changed = evolve(ann, staff=True, banned=True, password_hash="new", generation=2)
    assert accounts.all() == [changed, bob]


def test_a_change_is_kept_only_with_its_transaction():
    database = Database.in_memory()
    with suppress(KeyError), database.transaction():
        Accounts(database).add("Ann", "ann", "hash", now=0)
        raise KeyError
    assert Accounts(database).all() == []
