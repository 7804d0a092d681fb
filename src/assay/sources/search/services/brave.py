"""The Brave Search API."""

import json

from pydantic import SecretStr

from assay.messages import Language
from assay.sources.fetching.downloads import Download
from assay.sources.search.client import Client, Outside, RefusalError, Terms
from assay.sources.search.pacing import Pace
from assay.sources.search.records import Lead
from assay.sources.search.searchers import LEADS
from assay.sources.search.texts import without_markup

NAME = "Brave Search"

_COUNTRIES = {"en": "US", "ko": "KR"}


class Brave:
    """Searches the web."""

    def __init__(self, outside: Outside, key: SecretStr) -> None:
        self._address = f"{outside.settings.brave_url}/res/v1/web/search"
        terms = Terms(
            name=NAME,
            pace=Pace(interval=0.1, at_once=4),
            headers={"X-Subscription-Token": key.get_secret_value(), "Accept": "application/json"},
            key_setting="ASSAY_BRAVE_KEY",
            may_store=False,  # only some plans grant that right
        )
        self._client = Client(outside, terms)

    def search(self, query: str, language: Language, limit: int) -> list[Lead]:
        """Pages."""
        asked: dict[str, str | int] = {
            "q": query,
            "count": min(limit, 20),
            "search_lang": language,
            "country": _COUNTRIES[language],
        }
        return self._client.ask(self._address, asked, _parse, LEADS, expect=(200, 422))


def _parse(answer: Download) -> list[Lead]:
    body = json.loads(answer.body)
    if body["type"] != "search":
        is_bad_key = body["error"]["code"] == "SUBSCRIPTION_TOKEN_INVALID"
        raise RefusalError(f"HTTP {answer.status}", status=401 if is_bad_key else 400)
    return [
        Lead(
            url=hit["url"], title=without_markup(hit["title"]), snippet=without_markup(hit.get("description"))
        )
        for hit in (body.get("web") or {}).get("results", [])
    ]
