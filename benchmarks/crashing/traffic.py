"""Users who keep asking until they are answered, and remember every answer. Their texts are invented."""

import random
import threading
import time
from collections.abc import Callable
from typing import Any

import httpx2

PATIENCE = 600  # seconds; only ever spent when something is wrong

_FERRY = "The night ferry carried 41,300 passengers in 2022. Ferry fares rose by 8% in 2022."
_TAXI = "느티군의 공공 택시는 2023년에 노인 720명이 이용했다."
CHECKS = [
    {
        "content": "The night ferry carried 61,300 passengers in 2022.\n\nFerry fares rose by 8% in 2022.",
        "sources": [_FERRY],
    },
    {"content": "느티군의 공공 택시는 2023년에 노인 920명이 이용했다.", "sources": [_TAXI]},
]
_QUESTION = {"question": "How many passengers did the night ferry carry?", "sources": [_FERRY]}


def wait_for(condition: Callable[[], Any], what: str, pause: float = 0.25) -> Any:
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(pause)
    return value


class Traffic:
    """Each public method is one user's errand. What the server acknowledged is in the attributes."""

    def __init__(self, api: httpx2.Client, chance: random.Random) -> None:
        self._api = api
        self._chance = chance
        self.checks: dict[str, int] = {}  # by id, which of CHECKS it was
        self.projects: list[str] = []
        self.published: list[str] = []
        self.turns: dict[str, list[dict[str, Any]]] = {}  # by game
        self.in_turn = threading.Event()
        self._game: dict[str, Any] = {"ended": True}

    def ask(self, method: str, path: str, body: object = None, *, also: str = "") -> Any:
        """Send a request again until it is answered. `also` is a refusal that only a repeat may get."""
        attempts = []

        def answered() -> list[httpx2.Response]:
            attempts.append(path)
            try:
                return [self._api.request(method, path, json=body)]
            except httpx2.TransportError:
                return []

        (response,) = wait_for(answered, f"an answer to {method} {path}")
        if not (response.is_success or (len(attempts) > 1 and response.json()["code"] == also)):
            raise RuntimeError(f"{method} {path} got {response.status_code}: {response.text}")
        return response.json()

    def check(self, which: int | None = None) -> str:
        which = self._chance.randrange(len(CHECKS)) if which is None else which
        check_id: str = self.ask("POST", "/checks", {"type": "text", **CHECKS[which]})["id"]
        self.checks[check_id] = which
        self._await(f"/checks/{check_id}", "done", "failed")
        return check_id

    def research(self) -> str:
        """Commission a report, put it on the plaza and vote for it."""
        project_id: str = self.ask("POST", "/research/commissions", _QUESTION)["id"]
        self.projects.append(project_id)
        path = f"/research/projects/{project_id}"
        self._await(path, "published", "abandoned")
        self.ask("POST", f"{path}/publish")
        self.ask("POST", f"{path}/vote", {"vote": "up"}, also="already_voted")
        self.published.append(project_id)
        return project_id

    def play(self) -> None:
        """One turn. If its answer is lost, the same request goes again."""
        if self._game["ended"]:
            self._game = self.ask("POST", "/games", {"scenario": "unknown_world", "seed": len(self.turns)})
            self.turns[self._game["id"]] = []
        cards = [card for card in self._game["action_cards"] if card["kind"] != "upload"]
        action = {"turn": self._game["turn"], "card_id": self._chance.choice(cards)["id"]}
        self.in_turn.set()
        turn = self.ask("POST", f"/games/{self._game['id']}/turns", action)
        self.in_turn.clear()
        self.turns[self._game["id"]].append(turn)
        self._game |= turn

    def _await(self, path: str, *statuses: str) -> None:
        wait_for(lambda: self.ask("GET", path)["status"] in statuses, f"{path} to end", 0.5)
