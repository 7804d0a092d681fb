import json
import stat
import zipfile
from contextlib import ExitStack, closing
from datetime import UTC, datetime

import pytest
from sqlalchemy import delete, func, select, text
from sqlalchemy.exc import IntegrityError

from assay.cli.main import main
from assay.config.settings import Settings
from assay.config.version import __version__
from assay.errors import ConflictError, InputError, OutsideError
from assay.ledger.accounts import MINT, wallet
from assay.ledger.auditing import audit_ledger
from assay.ledger.transfers import Transfer, balance, post
from assay.sources.index import fulltext
from assay.sources.index.storing import open_collection
from assay.store import schema
from assay.store.backups import saving
from assay.store.backups.restoring import restore
from assay.store.database import Database
from assay.store.ids import new_id
from assay.store.tables.index import collections
from assay.store.tables.ledger import transfers
from assay.store.tables.work import workers
from tests.releases.make import RELEASES, unpack_database

ANA = wallet("citizen:ana")


def pay(connection, amount):
    transfer = Transfer(key=new_id(), currency="lbc", source=MINT, target=ANA, amount=amount, reason="test")
    post(connection, transfer, datetime.now(UTC))


def held(database):
    with database.read() as connection:
        return balance(connection, ANA, "lbc")


def back_up(database, path):
    with database.read() as connection:
        saving.save(connection, path)
    return path


def contents(path):
    """Each table's rows and the unfinished work, in no order: the databases sort text differently."""
    with zipfile.ZipFile(path) as archive:
        found = {name: sorted(archive.read(name).splitlines()) for name in archive.namelist()}
        work = json.loads(archive.read("manifest.json"))["work"]
    return found | {"manifest.json": sorted(work, key=lambda it: it["id"])}


def altered(path, name, change):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(path.with_name("altered.zip"), "w") as new:
        for entry in old.namelist():
            new.writestr(entry, change(old.read(entry)) if entry == name else old.read(entry))
    return path.with_name("altered.zip")


@pytest.fixture
def saved(tmp_path):
    """A backup of a SQLite database in which much has happened."""
    with closing(Database(unpack_database(RELEASES / __version__, tmp_path / "used.db"))) as used:
        with used.write() as connection:
            pay(connection, 40)
            open_collection(connection, "file:///gone")
            connection.execute(delete(collections).where(collections.c.root == "file:///gone"))
        return back_up(used, tmp_path / "saved.zip")


@pytest.fixture
def other(tmp_path):
    with closing(Database(tmp_path / "other" / "assay.db")) as opened:
        yield opened


def test_every_row_survives_the_way_there_and_back(saved, database, other, tmp_path):
    restore(database, saved, fulltext.add)
    restore(other, back_up(database, tmp_path / "there.zip"), fulltext.add)
    original = contents(saved)
    assert contents(tmp_path / "there.zip") == contents(back_up(other, tmp_path / "back.zip")) == original
    assert {work["name"] for work in original["manifest.json"]} >= {"check"}
    assert all(original[f"tables/{name}.jsonl"] for name in ("users", "game_turns", "fulltext_passages"))


def test_a_restored_database_keeps_its_rules_its_index_and_its_place_in_each_sequence(saved, database):
    restore(database, saved, fulltext.add)
    with database.write() as connection:
        pay(connection, 2)
        assert (balance(connection, ANA, "lbc"), audit_ledger(connection, ()).balanced) == (42, True)
        kept = connection.scalars(select(collections.c.id)).all()
        assert fulltext.count(connection, kept, "택시") == 1
        assert open_collection(connection, "file:///new") == max(kept) + 2
    for forbidden in (delete(transfers), text("DELETE FROM owners")):
        with pytest.raises(IntegrityError), database.write() as connection:
            connection.execute(forbidden)


def test_a_backup_is_of_one_instant_while_others_write(database, other, tmp_path, monkeypatch):
    write_rows = saving.write_rows

    def write_rows_and_pay(*arguments):
        with database.write() as connection:
            pay(connection, 1)
        return write_rows(*arguments)

    with database.write() as connection:
        pay(connection, 100)
    monkeypatch.setattr(saving, "write_rows", write_rows_and_pay)
    restore(other, back_up(database, tmp_path / "busy.zip"), fulltext.add)
    with other.read() as connection:
        assert audit_ledger(connection, ()).ok
    assert held(other) == 100 < held(database)


def test_data_is_replaced_only_when_asked_and_is_set_aside_first(saved, database, other, capsys):
    with database.write() as connection:
        pay(connection, 7)
    assert (main(["restore", str(saved)]), held(database)) == (2, 7)
    assert "--replace" in capsys.readouterr().err
    for _ in range(2):
        assert (main(["restore", str(saved), "--replace", "--json"]), held(database)) == (0, 40)
    first = json.loads(capsys.readouterr().out.splitlines()[0])["replaced"]
    restore(other, database.backups / first, fulltext.add)
    assert held(other) == 7


@pytest.mark.databases
def test_a_running_server_can_be_backed_up_and_is_not_restored_over(serve, other, home, capsys):
    server = serve("--offline", "--no-worker")
    waiting = server.api.post("/checks", json={"type": "text", "content": "I like rain."}).json()["id"]
    assert main(["backup"]) == 0
    (path,) = (home / "backups").iterdir()
    assert str(path) in capsys.readouterr().out and stat.S_IMODE(path.stat().st_mode) == 0o600
    assert any(waiting in work.args for work in restore(other, path, fulltext.add).manifest.work)
    with closing(Database.from_settings(Settings())) as used, pytest.raises(ConflictError, match="Stop it"):
        restore(used, path, fulltext.add, replace=True)


def test_a_killed_servers_row_does_not_stop_a_restore(saved, other, monkeypatch):
    monkeypatch.setattr("assay.store.heartbeat.BEAT_SECONDS", 0.01)
    with other.write() as connection:
        connection.execute(workers.insert(), {"id": "killed", "beats": 9})
    restore(other, saved, fulltext.add)
    assert held(other) == 40


def test_a_damaged_backup_changes_nothing(saved, database, tmp_path):
    with database.write() as connection:
        pay(connection, 7)
    before, whole = contents(back_up(database, tmp_path / "before.zip")), saved.read_bytes()

    def refused(path, words):
        with pytest.raises(InputError, match=words):
            restore(database, path, fulltext.add, replace=True)

    refused(altered(saved, "tables/users.jsonl", lambda rows: b""), "users has 0 rows")
    refused(altered(saved, "tables/games.jsonl", lambda rows: rows.replace(b'["', b'["x')), "(?i)foreign key")
    refused(
        altered(saved, "manifest.json", lambda it: it.replace(b'"revision": "0', b'"revision": "9')), "newer"
    )
    refused(altered(saved, "manifest.json", lambda it: it.replace(b'"layout": 1', b'"layout": 2')), "newer")
    refused(RELEASES / __version__ / "bundle.zip", "not an Assay backup")
    with zipfile.ZipFile(saved) as archive:
        middle = archive.getinfo("tables/snapshots.jsonl").header_offset + 120
    saved.write_bytes(whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :])
    refused(saved, "damaged")
    saved.write_bytes(whole[: len(whole) // 2])
    refused(saved, "not whole")
    assert contents(back_up(database, tmp_path / "after.zip")) == before
    with database.write() as connection:
        pay(connection, 1)
    assert held(database) == 8


def test_a_backup_replaces_an_earlier_one_and_no_other_file(home, tmp_path, capsys):
    assert [main(["backup", str(tmp_path / "nightly.zip")]) for _ in range(2)] == [0, 0]
    assert main(["backup", str(home / "assay.db")]) == 2
    assert "left alone" in capsys.readouterr().err
    assert main(["history"]) == 0


@pytest.fixture
def older(backend, request, home, monkeypatch):
    """Makes the test's database one of an early revision, with money in it."""
    with ExitStack() as made:
        if backend == "postgresql":
            address = made.enter_context(request.getfixturevalue("postgresql").empty_database())
            monkeypatch.setenv("ASSAY_DATABASE_URL", address)
        with monkeypatch.context() as earlier:
            upgrade = schema.upgrade
            earlier.setattr(schema, "upgrade", lambda connection: upgrade(connection, "0005"))
            database = made.enter_context(closing(Database.from_settings(Settings())))
        with database.write() as connection:
            pay(connection, 5)
        yield database


def revision_of(database):
    with database.read() as connection:
        return schema.current_revision(connection)


@pytest.mark.databases
def test_an_older_database_is_backed_up_and_migrated_and_that_backup_restores(older, other):
    for _ in range(2):
        assert main(["history"]) == 0
    assert (revision_of(older), held(older)) == (schema.known_revisions()[-1], 5)
    (backup,) = older.backups.iterdir()
    assert restore(other, backup, fulltext.add).manifest.revision == "0005"
    with other.read() as connection:
        assert connection.scalar(text("SELECT count(*) FROM lab_clock")) == 1  # a later migration's own row
        assert connection.scalar(select(func.sum(transfers.c.amount))) == held(other) == 5


@pytest.mark.databases
def test_no_backup_means_no_migration(older):
    older.backups.write_text("a file where the folder should be")
    with pytest.raises(OutsideError, match="could not be written"):
        Database.from_settings(Settings())
    assert revision_of(older) == "0005"


@pytest.mark.databases
def test_a_migration_that_fails_midway_is_undone(older):
    with older.write() as connection:
        connection.execute(text("CREATE TABLE games (in_the_way INTEGER)"))
    with pytest.raises(OutsideError, match="already exists"):
        Database.from_settings(Settings())
    assert (revision_of(older), held(older)) == ("0005", 5)
    with older.write() as connection:
        connection.execute(text("DROP TABLE games"))
    assert main(["history"]) == 0
