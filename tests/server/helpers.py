"""What the server's tests share. The clinic and its figures are invented."""

import threading
from types import SimpleNamespace

from sqlalchemy import inspect

from assay.accounts.credentials import Credentials
from assay.accounts.users import Users
from assay.store.ids import new_id
from tests.support.assay_server import PATIENCE, read_events
from tests.support.web_server import article

PASSWORD = "a long enough password"
CLAIM = "The Harbour Clinic treated 400 patients in 2023."
SOURCE = "The Harbour Clinic treated 300 patients in 2023. It opened a second ward in the autumn."
FACTS = [
    "The Harbour Clinic treated 300 patients in 2023.",
    "The night ferry carried 41,300 passengers in 2022.",
    "The town library lent 9,150 books in 2021.",
    "The northern orchard harvested 72 tonnes of pears in 2020.",
]


def start(client, content=CLAIM, **more):
    response = client.post("/checks", json={"type": "text", "content": content, **more})
    assert response.status_code == 202, response.text
    return response.json()["id"]


def events_of(client, check_id, **options):
    return read_events(client, f"/checks/{check_id}/events", **options)


def finished(client, check_id):
    *_, last = events_of(client, check_id)
    assert last.name == "analysis_complete", last
    return client.get(f"/checks/{check_id}").json()


def is_verdict(event):
    return event.name == "panel_update" and event.data["panel"] == "sources"


def verdicts(events):
    return [event.data["data"] for event in events if is_verdict(event)]


def statuses(result):
    return [finding["verification"]["status"] for finding in result["verification"]["sources"]]


def problem(response):
    """The status and code of what must be a problem document."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    document = response.json()
    assert document["status"] == response.status_code and document["detail"] and document["title"]
    return response.status_code, document["code"]


def text_with_a_slow_source(site):
    """Two cited claims. The second one's page does not answer until the returned event is set."""
    release = threading.Event()

    def slow(request):
        release.wait(PATIENCE)
        return article("Ferry report", FACTS[1])

    pages = site.add("/quick", article("Clinic report", FACTS[0])), site.add("/slow", slow)
    return "\n\n".join(
        f"{fact[:-1]} ([report]({page}))." for fact, page in zip(FACTS, pages, strict=False)
    ), release


def add_user(server, role="member"):
    """A user, with `api`: a client that sends their token."""
    user = Users(server.database).add(f"{role}-{new_id()}", PASSWORD, role)
    token = Credentials(server.database).issue_token(user.id, "tests")
    api = server.client(headers={"Authorization": f"Bearer {token.token}"})
    return SimpleNamespace(id=user.id, name=user.name, token=token, api=api)


def stored_anywhere(database, words):
    """The tables, DBOS's included, in which these words can be found."""
    with database.read() as connection:
        return [
            table
            for table in inspect(connection).get_table_names()
            if words in repr(connection.exec_driver_sql(f'SELECT * FROM "{table}"').all())
        ]
