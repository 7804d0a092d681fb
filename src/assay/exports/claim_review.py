"""A check as schema.org ClaimReview objects, in JSON-LD."""

import json
import re

from assay.checking.results import CheckResult, Finding
from assay.evidence.verdicts import Status
from assay.exports.wording import status_name, web_link

# `unverifiable` has no number: it is not a point between true and false.
_RATINGS: dict[Status, int] = {"distorted": 1, "context_missing": 2, "verified": 3}


def check_as_claim_reviews(result: CheckResult) -> str:
    """A list with one review for each verdict. It is safe to paste into a page's `script` element."""
    reviews = [_review(result, finding) for finding in result.verification.sources]
    text = json.dumps(reviews, ensure_ascii=False, indent=2)
    return re.sub("[<>]", lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"


def _review(result: CheckResult, finding: Finding) -> dict[str, object]:
    status, document = finding.verification.status, result.document
    scale = {"ratingValue": _RATINGS[status], "worstRating": 1, "bestRating": 3} if status in _RATINGS else {}
    quotations = [
        _thing("Quotation", text=receipt.quote, isPartOf=_work(receipt.title, receipt.link))
        for receipt in finding.receipts
        if status != "unverifiable"
    ]
    return {"@context": "https://schema.org"} | _thing(
        "ClaimReview",
        identifier=f"{result.id}-{finding.claim_id}",
        datePublished=result.created_at.date().isoformat(),
        inLanguage=result.language,
        author=_thing("Organization", name="Assay"),
        claimReviewed=finding.original_claim,
        itemReviewed=_thing(
            "Claim", text=finding.original_claim, appearance=_work(document.title, document.url)
        ),
        reviewRating=_thing(
            "Rating",
            alternateName=status_name(status, result.language),
            ratingExplanation=finding.verification.explanation,
            **scale,
        ),
        citation=quotations,
        comment=finding.reader_note and _thing("Comment", text=finding.reader_note),
    )


def _work(title: str | None, url: str | None) -> dict[str, object]:
    return _thing("CreativeWork", name=title, url=web_link(url))


def _thing(kind: str, /, **properties: object) -> dict[str, object]:
    return {"@type": kind} | {name: value for name, value in properties.items() if value}
