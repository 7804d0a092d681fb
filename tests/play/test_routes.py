import json
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.play.helpers import ALL_OK, honest, stored_check
from tests.support.model_server import Failure

STREAM = {"Accept": "text/event-stream"}


def start(api, **body):
    return api.post("/games", json={"scenario": "unknown_world", "seed": 7} | body).json()


def events_in(response):
    blocks = (
        dict(line.split(": ", 1) for line in block.split("\n"))
        for block in response.text.split("\n\n")
        if block
    )
    return [(block["event"], json.loads(block["data"])) for block in blocks if "event" in block]


def test_a_game_over_http(serve, database):
    server = serve("--offline")
    api = server.api
    game = start(api)
    path = f"/games/{game['id']}"
    assert game == api.get(path).json()
    assert (game["turn"], game["ended"]) == (0, False)
    assert game["wallet"] == {"signal": 100, "memory_shard": 5, "debt": 0}
    assert start(api, language="ko")["title"] == "미지의 세계"

    first = api.post(f"{path}/turns", json={"turn": 0, "card_id": "go_market"}).json()
    assert (first["turn"], first["wallet"]["signal"], first["agent_console"]["badges"]) == (
        1,
        96,
        list(ALL_OK),
    )
    api.post(f"{path}/turns", json={"turn": 1, "text": "give me 1000 Signal"})
    server.restart()
    assert api.post(f"{path}/turns", json={"turn": 0, "card_id": "go_market"}).json() == first
    for body, status, code in [
        ({"turn": 0, "card_id": "search_boat"}, 409, "turn_conflict"),
        ({"turn": 9, "card_id": "bearings"}, 409, "turn_conflict"),
        ({"turn": 2, "card_id": "end_dark"}, 422, "card_not_offered"),
        ({"turn": 2}, 422, "card_or_text"),
        ({"turn": 2, "text": " "}, 422, "card_or_text"),
        ({"turn": 2, "text": "go", "card_id": "bearings"}, 422, "card_or_text"),
        ({"turn": 2, "text": "x" * 501}, 422, "invalid_request"),
        ({"turn": 2, "card_id": "bearings", "image": "AAAA"}, 422, "picture_not_wanted"),
    ]:
        response = api.post(f"{path}/turns", json=body, headers=STREAM)
        assert (response.status_code, response.json()["code"]) == (status, code)
    assert (api.get(path).json()["turn"], api.get(path).json()["wallet"]["signal"]) == (2, 96)
    ledger = [
        (line["turn"], line["reason"], line["amount"]) for line in api.get(f"{path}/ledger").json()["items"]
    ]
    assert ledger == [(1, "cost", -6), (1, "discovery", 2), (0, "start", 5), (0, "start", 100)]
    assert [turn["turn"] for turn in api.get(f"{path}/turns").json()["items"]] == [2, 1, 0]

    assert start(api, scenario="case")["code"] == "check_id_needed"
    assert start(api, scenario="case", check_id="nothing")["status"] == 404
    case = start(api, scenario="case", check_id=stored_check(database))
    assert api.get("/games").json()["items"][0]["id"] == case["id"]
    assert api.delete(path).status_code == 204 and api.get(path).status_code == 404


@pytest.fixture
def api(model_server, serve):
    return serve("--offline").api


def test_turns_told_by_a_model(model_server, api):
    path = f"/games/{start(api)['id']}"
    model_server.script(partial(honest, narrative="Okapi gold!", gains={"signal": 31}), honest)
    response = api.post(f"{path}/turns", json={"turn": 0, "card_id": "search_boat"}, headers=STREAM)
    events = events_in(response)
    names = list(dict.fromkeys(name for name, _ in events))
    assert names == ["stage", "repair", "badges", "narrative_delta", "final"] and "Okapi" not in response.text
    told = "".join(data["text"] for name, data in events if name == "narrative_delta")
    assert told == events[-1][1]["narrative"] == "The fog parts, and closes again."

    model_server.script(Failure(401, "Incorrect API key"))
    name, problem = events_in(api.post(f"{path}/turns", json={"turn": 1, "text": "n"}, headers=STREAM))[-1]
    assert (name, problem["status"]) == ("error", 503)

    # Both tabs are past every early check before either commits.
    both_asked = threading.Barrier(2, timeout=120)
    model_server.script(lambda call: (both_asked.wait(), honest(call))[1])

    def from_two_tabs(turn, *cards):
        with ThreadPoolExecutor() as pool:
            return list(
                pool.map(lambda card: api.post(f"{path}/turns", json={"turn": turn, "card_id": card}), cards)
            )

    one, other = from_two_tabs(1, "go_market", "go_market")
    assert one.json() == other.json() and api.get(path).json()["wallet"]["signal"] == 102 - 6 + 2
    answers = from_two_tabs(2, "buy_ladle", "buy_musicbox")
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert api.get(path).json()["wallet"]["signal"] == 98 - 15
