"""A full disk and a lost connection: a clear error, no damage, and work that goes on afterwards."""

import resource
import subprocess
import sys

import pytest
from sqlalchemy import select

from assay.errors import OutsideError
from assay.store.tables.snapshots import snapshots
from tests.server.helpers import finished, problem, start, statuses, text_with_a_slow_source
from tests.support.assay_server import wait_until
from tests.support.disks import no_room_for

NEW_CHECK = {"type": "text", "content": "I like rain."}


@pytest.mark.databases("sqlite")
def test_a_full_database_says_so_and_keeps_what_it_had(database):
    with database.write() as connection:
        connection.execute(snapshots.insert(), {"sha256": "kept", "text": "words"})
    with pytest.raises(OutsideError) as failure, database.write() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1")  # no more pages than it has
        connection.execute(snapshots.insert(), {"sha256": "small", "text": "words"})
        connection.execute(snapshots.insert(), {"sha256": "large", "text": "words " * 100_000})
    assert "its disk is full" in str(failure.value) and "디스크가 가득" in failure.value.describe("ko")
    with database.read() as connection:
        assert connection.scalars(select(snapshots.c.sha256)).all() == ["kept"]
        assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"


@pytest.mark.databases("postgresql")
def test_postgresqls_full_disk_is_said_in_the_same_words(database):
    with pytest.raises(OutsideError, match="its disk is full"), database.write() as connection:
        connection.exec_driver_sql("DO $$ BEGIN RAISE disk_full; END $$")


def test_a_backup_without_room_leaves_the_last_one_whole(tmp_path, postgresql, monkeypatch):
    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_000, 2_000))

    command = [sys.executable, "-B", "-m", "assay", "backup", tmp_path / "nightly.zip"]
    with postgresql.migrated_database() as address:  # whose own files the limit does not touch
        monkeypatch.setenv("ASSAY_DATABASE_URL", address)
        subprocess.run(command, check=True, capture_output=True)
        before = (tmp_path / "nightly.zip").read_bytes()
        ran = subprocess.run(command, preexec_fn=small_files, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr.count("\n")) == (3, 1) and "could not be written" in ran.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


@pytest.mark.databases
def test_a_server_outlasts_a_failure_in_the_middle_of_a_check(serve, site, database, backend, request):
    server = serve(environment={"ASSAY_TAKEOVER_SECONDS": 2})
    text, release = text_with_a_slow_source(site)
    check_id = start(server.api, text)
    game = server.api.post("/games", json={"scenario": "unknown_world", "seed": 1}).json()
    turn = f"/games/{game['id']}/turns", {"turn": 0, "card_id": game["action_cards"][0]["id"]}
    wait_until(lambda: site.asked("/slow"))

    failing = no_room_for(server.process)
    if backend == "postgresql":
        failing = request.getfixturevalue("postgresql").outage(database.engine.url)
    with failing:
        release.set()
        for path, body in (("/checks", NEW_CHECK), turn):
            refused = server.api.post(path, json=body)
            assert problem(refused) == (503, "database_failed")
        if backend == "postgresql":
            assert server.api.get(f"{server.url}/healthz").status_code == 503
            wait_until(lambda: "waiting for the database" in server.log)
            assert database.engine.url.password not in refused.text + server.log
        else:
            assert server.api.get(f"/checks/{check_id}").json()["status"] == "running"

    assert statuses(finished(server.api, check_id)) == ["verified", "verified"]
    assert [check["id"] for check in server.api.get("/checks").json()["items"]] == [check_id]
    assert server.api.get(f"/games/{game['id']}").json() == game
    assert server.api.post(turn[0], json=turn[1]).json()["turn"] == 1
    assert finished(server.api, start(server.api, "I like snow."))["status"] == "done"
