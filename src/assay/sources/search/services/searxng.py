"""A SearXNG server of the owner's choosing."""

import json

from assay.messages import Language
from assay.sources.fetching.downloads import Download
from assay.sources.search.client import Client, Outside, RefusalError, Terms
from assay.sources.search.pacing import Pace
from assay.sources.search.records import Lead
from assay.sources.search.searchers import LEADS
from assay.sources.search.texts import without_markup

NAME = "SearXNG"

_MAX_PAGES = 3


class Searxng:
    """Searches the web."""

    def __init__(self, outside: Outside, base: str) -> None:
        self._address = f"{base}/search"
        terms = Terms(name=NAME, pace=Pace(interval=0.5, burst=4, at_once=4), forbidden="search.searxng_json")
        self._client = Client(outside, terms)

    def search(self, query: str, language: Language, limit: int) -> list[Lead]:
        """Pages. The server fixes how many come at a time."""
        leads: list[Lead] = []
        for page in range(1, _MAX_PAGES + 1):
            asked: dict[str, str | int] = {"q": query, "format": "json", "language": language, "pageno": page}
            found = self._client.ask(self._address, asked, _parse if page == 1 else _leads, LEADS)
            leads += found
            if not found or len(leads) >= limit:
                break
        return leads[:limit]


def _parse(answer: Download) -> list[Lead]:
    leads = _leads(answer)
    if not leads and (silent := json.loads(answer.body).get("unresponsive_engines")):
        causes = ", ".join(f"{engine}: {reason}" for engine, reason in silent)
        raise RefusalError(without_markup(causes)[:200], status=400)
    return leads


def _leads(answer: Download) -> list[Lead]:
    return [
        Lead(
            url=hit["url"], title=without_markup(hit.get("title")), snippet=without_markup(hit.get("content"))
        )
        for hit in json.loads(answer.body)["results"]
        if hit.get("url")
    ]
