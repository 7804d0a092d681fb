"""Keep what this release stores, for later ones to open: `python -m tests.releases.make`.

Run it once for each release, and commit the folder that it makes. The user, the ferry and its figures are
invented.
"""

import gzip
import json
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from assay.accounts.users import Users
from assay.config.version import __version__
from assay.store.backups.saving import save
from assay.store.database import Database
from tests.support.assay_server import AssayServer, read_events

RELEASES = Path(__file__).parent
ACCOUNT = {"name": "mina", "password": "an invented password"}
SOURCE = "The night ferry carried 41,300 passengers in 2022. Ferry fares rose by 8% in 2022."
KOREAN_SOURCE = "느티군의 공공 택시는 2023년에 노인 720명이 이용했다."
CHECK = {
    "type": "text",
    "content": "The night ferry carried 61,300 passengers in 2022.\n\nFerry fares rose by 8% in 2022.",
    "sources": [SOURCE],
}
QUESTION = {"question": "How many passengers did the night ferry carry?", "sources": [SOURCE]}


def sign_in(server):
    """A client with the account's session."""
    api = server.client()
    api.headers["X-CSRF-Token"] = api.post("/session", json=ACCOUNT).raise_for_status().json()["csrf"]
    return api


def unpack_database(release, path):
    path.write_bytes(gzip.decompress((release / "assay.db.gz").read_bytes()))
    return path


def _post(api, path, body):
    return api.post(path, json=body).raise_for_status().json()


def _use(api):
    """Make a check, a report, a game and a library. Returns the routes at which they can be read."""
    check = f"/checks/{_post(api, '/checks', CHECK)['id']}"
    report = f"/research/projects/{_post(api, '/research/commissions', QUESTION)['id']}"
    for path, ending in ((check, "analysis_complete"), (report, "published")):
        last = next(event for event in read_events(api, f"{path}/events") if _ends(event))
        assert ending in (last.name, last.data.get("kind")), last
    _post(api, f"{check}/dialogue", {"message": "The first figure seems high to me.", "belief": 2})
    started = _post(api, "/games", {"scenario": "unknown_world", "seed": 7, "language": "ko"})
    game = f"/games/{started['id']}"
    _post(api, f"{game}/turns", {"turn": 0, "card_id": started["action_cards"][0]["id"]})
    _post(api, "/library", {"type": "text", "content": KOREAN_SOURCE})
    return {"check": check, "dialogue": f"{check}/dialogue", "report": report, "game": game}


def _ends(event):
    return event.name in ("analysis_complete", "error") or event.data.get("kind") in (
        "published",
        "abandoned",
    )


def make(folder):
    with tempfile.TemporaryDirectory() as home, closing(Database(Path(home, "assay.db"))) as database:
        Users(database).add(ACCOUNT["name"], ACCOUNT["password"], "admin")
        with AssayServer("--auth", "--offline", environment={"ASSAY_HOME": home}) as server:
            routes = _use(sign_in(server))
            server.stop()
        with AssayServer("--auth", "--offline", "--no-worker", environment={"ASSAY_HOME": home}) as server:
            api = sign_in(server)
            paths = [*routes.values(), f"{routes['game']}/turns", f"{routes['game']}/ledger", "/library"]
            answers = {path: api.get(path).raise_for_status().json() for path in paths}
            bundle = api.get(f"{routes['check']}/export?format=bundle").raise_for_status().content
            routes["waiting"] = f"/checks/{_post(api, '/checks', CHECK)['id']}"
            server.stop()
        with closing(sqlite3.connect(database.place)) as stored:
            stored.execute("VACUUM INTO ?", [f"{home}/copy.db"])
        shutil.rmtree(folder, ignore_errors=True)
        with database.read() as connection:
            save(connection, folder / "backup.zip")
        (folder / "assay.db.gz").write_bytes(gzip.compress(Path(home, "copy.db").read_bytes(), mtime=0))
    (folder / "bundle.zip").write_bytes(bundle)
    expected = json.dumps({"routes": routes, "answers": answers}, ensure_ascii=False)
    (folder / "expected.json").write_text(expected + "\n", encoding="utf-8")


if __name__ == "__main__":
    for name in [name for name in os.environ if name.startswith("ASSAY_") and name != "ASSAY_CACHE_DIR"]:
        del os.environ[name]
    make(RELEASES / __version__)
    print(f"Wrote {RELEASES / __version__}")
