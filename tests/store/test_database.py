import importlib
import pkgutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import CheckConstraint, func, inspect, select, text, update

from assay.cli.main import main
from assay.config.settings import Settings
from assay.errors import InputError, OutsideError
from assay.store import postgresql as postgresql_backend
from assay.store import schema, tables
from assay.store.database import Database
from assay.store.places import parse_place
from assay.store.tables.owners import owners
from assay.store.tables.work import workers

on_postgresql = pytest.mark.databases("postgresql")

BUILT_IN_OWNERS = {"local", "society"}


def open_another():
    """The test's database as another machine has it: nothing in this process is shared."""
    return closing(Database.from_settings(Settings()))


def test_the_migrations_make_exactly_the_tables_that_the_code_describes(database):
    for module in pkgutil.iter_modules(tables.__path__):
        importlib.import_module(f"{tables.__name__}.{module.name}")

    def is_described(name, kind, parents):
        return kind != "table" or not name.startswith("fulltext_")

    with database.read() as connection:
        options = {"include_name": is_described, "compare_type": True, "compare_server_default": True}
        assert compare_metadata(MigrationContext.configure(connection, opts=options), tables.metadata) == []
        # Alembic compares none of these.
        found = inspect(connection)
        for name, table in tables.metadata.tables.items():
            assert found.get_pk_constraint(name)["constrained_columns"] == table.primary_key.columns.keys()
            checks = {rule.name for rule in table.constraints if isinstance(rule, CheckConstraint)}
            assert {rule["name"] for rule in found.get_check_constraints(name)} == checks


def test_the_migrations_form_one_line_in_the_order_of_their_numbers():
    revisions = schema.known_revisions()
    files = sorted((schema.MIGRATIONS / "versions").glob("[0-9]*.py"))
    modules = [importlib.import_module(f"assay.store.migrations.versions.{path.stem}") for path in files]
    links = [(module.down_revision, module.revision) for module in modules]
    assert links == list(zip([None, *revisions[:-1]], revisions, strict=True))


def test_writers_on_different_machines_take_turns(database):
    with database.write() as connection:
        connection.execute(workers.insert(), {"id": "counter", "beats": 0})

    def add_twenty(_):
        with open_another() as own:
            for _ in range(20):
                with own.write() as connection:
                    seen = connection.scalar(select(workers.c.beats))
                    connection.execute(update(workers).values(beats=seen + 1))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_twenty, range(4)))
    with database.read() as connection:
        total = connection.scalar(select(func.sum(workers.c.beats)))
    assert (total, type(total)) == (80, int)


def test_a_reader_keeps_one_view_and_blocks_no_writer(database):
    with database.read() as reading:
        before = reading.scalars(select(owners.c.id)).all()
        with database.write() as connection:
            connection.execute(owners.insert(), {"id": "later"})
        assert reading.scalars(select(owners.c.id)).all() == before
        assert set(before) == BUILT_IN_OWNERS


@on_postgresql
def test_a_writer_that_freezes_is_cut_off_and_loses_its_transaction(database, monkeypatch):
    monkeypatch.setattr(postgresql_backend, "_SILENT_WRITER_SECONDS", 1)
    with open_another() as frozen, pytest.raises(OutsideError), frozen.write() as held:
        held.execute(owners.insert(), {"id": "frozen"})
        with database.write() as connection:
            connection.execute(owners.insert(), {"id": "next"})
    with database.read() as connection:
        assert set(connection.scalars(select(owners.c.id))) == {*BUILT_IN_OWNERS, "next"}


def test_machines_that_start_together_migrate_a_new_database_once(postgresql, home):
    with postgresql.empty_database() as address, ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: Database(parse_place(address), home).close(), range(3)))
        with closing(Database(parse_place(address), home)) as database, database.read() as connection:
            assert set(connection.scalars(select(owners.c.id))) == BUILT_IN_OWNERS
    assert not (home / "backups").exists()


def test_a_newer_database_is_refused(database, capsys, home):
    with database.write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    assert main(["history"]) == 3
    assert "newer Assay" in capsys.readouterr().err
    with database.read() as connection:
        assert schema.current_revision(connection) == "9999"
    assert not (home / "backups").exists()


def test_not_a_byte_of_a_newer_file_changes(tmp_path):
    with closing(sqlite3.connect(tmp_path / "newer.db")) as newer:
        newer.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = (tmp_path / "newer.db").read_bytes()
    with pytest.raises(OutsideError, match="newer Assay"):
        Database(tmp_path / "newer.db")
    assert (tmp_path / "newer.db").read_bytes() == before


@on_postgresql
@pytest.mark.parametrize("id", ["nul\x00", "x" * 33])
def test_a_value_that_cannot_be_stored_is_bad_input_and_no_outage(database, id):
    with pytest.raises(InputError, match="cannot store"), database.write() as connection:
        connection.execute(owners.insert(), {"id": id})


def test_a_database_that_cannot_hold_korean_is_refused(postgresql, home):
    latin = postgresql.empty_database("TEMPLATE template0 ENCODING LATIN1 LOCALE 'C'")
    with latin as address, pytest.raises(OutsideError, match="LATIN1"):
        Database(parse_place(address), home)


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg", "postgresql+asyncpg"])
def test_the_usual_ways_to_write_an_address_mean_the_same(scheme):
    url = parse_place(f" {scheme}://mina:p@ss%2Fword@db.example:6543/assay?sslmode=require\n")
    assert (url.drivername, url.password, url.host) == ("postgresql+psycopg", "p@ss/word", "db.example")
    assert parse_place("sqlite:////data/assay.db") == Path("/data/assay.db")


@pytest.mark.parametrize(
    "written",
    [
        "postgresql://{user}:hunter2@{place}",
        "postgresql://{user}:a@hunter2/b?c@{place}",
        "postgresql://{user}@{place}?password=hunter2",
        "postgresql://{user}:hunter2/assay",
        "mysql://{user}:hunter2@{place}",
        "user={user} password=hunter2",
    ],
)
def test_an_error_never_shows_the_password(written, postgresql, monkeypatch, capsys):
    with postgresql.empty_database() as address:
        url = parse_place(address)
        place = f"{url.host}:{url.port}/{url.database}"
        monkeypatch.setenv("ASSAY_DATABASE_URL", written.format(user=url.username, place=place))
        assert main(["history", "--debug"]) in (2, 3)
    said = "".join(capsys.readouterr())
    assert "password authentication failed" in said or "ASSAY_DATABASE_URL is not valid" in said
    assert "hunter2" not in said


@on_postgresql
def test_the_doctor_names_the_database_without_its_password(database, postgresql, capsys):
    main(["doctor", "--json"])
    said = capsys.readouterr().out
    assert database.engine.url.database in said and postgresql.password not in said
