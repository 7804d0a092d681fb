"""OpenAlex: papers of every field, with citation counts, retractions and free copies."""

import json
from typing import Any

from assay.messages import Language
from assay.sources.fetching.downloads import Download
from assay.sources.records import PublisherKind
from assay.sources.search.client import Client, Outside, Terms
from assay.sources.search.identifiers import doi_path, first_doi
from assay.sources.search.pacing import Pace
from assay.sources.search.queries import sentence_query
from assay.sources.search.records import Lead, Work
from assay.sources.search.searchers import LEADS, WORK, paper_leads
from assay.sources.search.texts import abstract_text, iso_date, without_markup

NAME = "OpenAlex"

_KEY_SETTING = "ASSAY_OPENALEX_KEY"
_FIELDS = (
    "id,doi,title,publication_year,publication_date,type,cited_by_count,is_retracted,"
    "authorships,primary_location,best_oa_location,open_access,abstract_inverted_index"
)


class OpenAlex:
    """Looks up and searches works."""

    def __init__(self, outside: Outside) -> None:
        self._base = outside.settings.openalex_url
        key = outside.settings.openalex_key
        # Only searches spend the daily budget, so look-ups must go on when it has run out.
        self._searches, self._look_ups = (
            Client(
                outside,
                Terms(
                    name=NAME,
                    pace=pace,
                    headers={"Authorization": f"Bearer {key.get_secret_value()}"} if key else {},
                    key_setting=_KEY_SETTING if key else None,
                    limit_setting=None if key else _KEY_SETTING,
                ),
            )
            for pace in (Pace(interval=0.1, at_once=4), Pace(interval=0.05, at_once=8))
        )

    def search(self, query: str, language: Language, limit: int) -> list[Lead]:
        """The works that have every word."""
        asked: dict[str, str | int] = {"search": sentence_query(query), "per_page": limit, "select": _FIELDS}
        return self._searches.ask(f"{self._base}/works", asked, _parse_list, LEADS)

    def work(self, doi: str) -> Work | None:
        """The work with this DOI, if OpenAlex has it."""
        address = f"{self._base}/works/doi:{doi_path(doi)}"
        return self._look_ups.ask(address, {"select": _FIELDS}, _parse_one, WORK, expect=(200, 404))


def _parse_list(answer: Download) -> list[Lead]:
    items = json.loads(answer.body)["results"]
    return paper_leads(_work(item) for item in items if item.get("type") not in ("retraction", "erratum"))


def _parse_one(answer: Download) -> Work | None:
    return _work(json.loads(answer.body)) if answer.status == 200 else None


def _work(item: dict[str, Any]) -> Work:
    location = item.get("primary_location") or {}
    venue = location.get("source") or {}
    index = item.get("abstract_inverted_index") or {}
    words = sorted((position, word) for word, positions in index.items() for position in positions)
    names = [(entry.get("author") or {}).get("display_name") for entry in item.get("authorships") or []]
    free_pdf = (item.get("best_oa_location") or {}).get("pdf_url")
    return Work(
        title=without_markup(item.get("title")),
        doi=first_doi(item.get("doi")),
        url=location.get("landing_page_url") or item["id"],
        authors=tuple(filter(None, names)),
        date=iso_date(item.get("publication_date") or item.get("publication_year")),
        venue=venue.get("display_name"),
        kind=_kind(item.get("type"), venue.get("type")),
        abstract=abstract_text(" ".join(word for _, word in words)),
        citation_count=item.get("cited_by_count"),
        retracted=bool(item.get("is_retracted")),
        open_url=free_pdf or (item.get("open_access") or {}).get("oa_url"),
    )


def _kind(work_type: str | None, venue_type: str | None) -> PublisherKind | None:
    if work_type == "preprint":
        return "preprint"
    return "journal" if venue_type in ("journal", "conference") else None
