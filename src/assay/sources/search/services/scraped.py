"""Web and news search by ddgs, which scrapes search engines and so is used only when asked for."""

import math
from functools import partial
from itertools import chain, zip_longest

from assay.errors import SearchFailedError
from assay.messages import Language
from assay.sources.fetching.threads import in_background, side_by_side
from assay.sources.search.client import Client, Outside, Terms
from assay.sources.search.pacing import NoTurnError, Pace, shared_turnstile
from assay.sources.search.records import Lead
from assay.sources.search.searchers import LEADS
from assay.sources.search.texts import without_markup

NAME = "ddgs"

_PACE = Pace(interval=1, burst=8, at_once=4)
# Named, because `auto` puts a machine-written encyclopedia first.
_BACKENDS = {"text": "duckduckgo,brave,mojeek,startpage,yahoo", "news": "duckduckgo,bing,yahoo"}
_REGIONS = {"en": "us-en", "ko": "kr-ko"}


class ScrapedSearch:
    """Searches the web and the news."""

    def __init__(self, outside: Outside) -> None:
        self._outside = outside
        self._client = Client(outside, Terms(name=NAME, pace=_PACE))

    def search(self, query: str, language: Language, limit: int) -> list[Lead]:
        """Pages and news by turns. ddgs cannot tell a block from a miss, so finding nothing is a failure."""
        ask = partial(self._search, query, language, limit)
        return self._client.remember(f"{NAME} {language} {limit} {query}", LEADS, ask)

    def _search(self, query: str, language: Language, limit: int) -> list[Lead]:
        try:
            with shared_turnstile(NAME, _PACE).turn(patience=self._outside.settings.search_seconds):
                found = side_by_side(partial(self._scrape, query, language, limit), _BACKENDS)
        except NoTurnError:
            raise SearchFailedError("search.rate_limited", service=NAME) from None
        if any(found):
            return [lead for lead in chain.from_iterable(zip_longest(*found)) if lead][:limit]
        if not self._outside.network.is_connected():
            raise self._outside.network.lost()
        raise SearchFailedError("search.scraping_failed")

    def _scrape(self, query: str, language: Language, limit: int, category: str) -> list[Lead]:
        from ddgs import DDGS
        from ddgs.exceptions import DDGSException

        seconds = self._outside.settings.search_seconds
        engines = DDGS(timeout=math.ceil(seconds / 2))
        search = engines.text if category == "text" else engines.news
        ask = partial(
            search, query, region=_REGIONS[language], max_results=limit, backend=_BACKENDS[category]
        )
        try:
            hits = in_background(ask).result(seconds)
        except (DDGSException, TimeoutError):
            return []
        return [
            Lead(url=url, title=without_markup(hit.get("title")), snippet=without_markup(hit.get("body")))
            for hit in hits
            if (url := hit.get("href") or hit.get("url"))
        ]
