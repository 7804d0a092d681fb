"""Google Fact Check Tools: what fact checkers have published."""

import json

from pydantic import SecretStr, TypeAdapter

from assay.messages import Language
from assay.sources.fetching.downloads import Download
from assay.sources.search.client import Client, Outside, RefusalError, Terms
from assay.sources.search.pacing import Pace
from assay.sources.search.records import FactCheck
from assay.sources.search.texts import iso_date, without_markup

NAME = "Google Fact Check"

_FACT_CHECKS = TypeAdapter(list[FactCheck])


class FactCheckTools:
    """Searches published reviews of claims."""

    def __init__(self, outside: Outside, key: SecretStr) -> None:
        self._address = f"{outside.settings.fact_check_url}/v1alpha1/claims:search"
        terms = Terms(
            name=NAME,
            pace=Pace(interval=0.2, burst=5, at_once=4),
            credentials={"key": key.get_secret_value()},
            key_setting="ASSAY_FACT_CHECK_KEY",
        )
        self._client = Client(outside, terms)

    def search(self, query: str, language: Language) -> list[FactCheck]:
        """The reviews of the ten nearest claims."""
        asked = {"query": query, "languageCode": language}
        return self._client.ask(self._address, asked, _parse, _FACT_CHECKS, expect=(200, 400))


def _parse(answer: Download) -> list[FactCheck]:
    body = json.loads(answer.body)
    if "error" in body or answer.status != 200:
        is_bad_key = b"API key" in answer.body or b"API_KEY" in answer.body
        raise RefusalError(f"HTTP {answer.status}", status=401 if is_bad_key else 400)
    return [
        FactCheck(
            claim=without_markup(claim.get("text")),
            claimant=without_markup(claim.get("claimant")) or None,
            publisher=without_markup((review.get("publisher") or {}).get("name")) or None,
            url=review["url"],
            title=without_markup(review.get("title")) or None,
            date=iso_date(review.get("reviewDate")),
            rating=without_markup(review.get("textualRating")),
        )
        for claim in body.get("claims") or []
        for review in claim.get("claimReview") or []
        if (review.get("url") or "").startswith(("https://", "http://"))  # it will be shown as a link
    ]
