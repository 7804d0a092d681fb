"""A decision as a verdict: receipts, and one plain sentence."""

from collections.abc import Sequence

from assay.evidence.deciding import Decision
from assay.evidence.examination import Examination
from assay.evidence.passages import Passage
from assay.evidence.verdicts import Comparison, Verdict
from assay.messages import Language, catalogue, say

_MOST_RECEIPTS = 4
_LONGEST_EXCERPT = 120


def explain(
    examination: Examination, decision: Decision, support: Sequence[Passage], language: Language
) -> Verdict:
    """The verdict for a decision; `support` is what a verified claim rests on."""
    found = decision.discrepancies
    passages = [passage for discrepancy in found for passage in discrepancy.passages] or support
    receipts = tuple(passage.receipt() for passage in list(dict.fromkeys(passages))[:_MOST_RECEIPTS])
    comparison = Comparison(claimed=examination.inquiry.claim, actual=receipts[0].quote)
    if not found:
        key = "verified_by_arithmetic" if examination.computed else "verified"
        explanation = say(f"verdicts.{key}", language, claimed=", ".join(examination.computed))
    else:
        first = found[0]
        # A reason has a plainer sentence for when there are no particular words to show.
        has_words = first.claimed if decision.status == "unverifiable" else first.actual
        detailed = first.wording or f"{first.reason}_in_detail"
        key = detailed if has_words and detailed in catalogue("verdicts") else first.reason
        explanation = say(
            f"verdicts.{key}", language, claimed=_short(first.claimed), actual=_short(first.actual)
        )
        if first.claimed and first.actual and decision.status == "distorted":
            comparison = Comparison(claimed=first.claimed, actual=first.actual)
    return Verdict(
        status=decision.status,
        reasons=tuple(dict.fromkeys(discrepancy.reason for discrepancy in found)),
        confidence=round(min(decision.confidence, 0.99), 2),
        explanation=explanation,
        comparison=comparison,
        receipts=receipts,
    )


def _short(words: str) -> str:
    words = words.strip(" .,“”")
    return words if len(words) <= _LONGEST_EXCERPT else words[:_LONGEST_EXCERPT].rsplit(" ", 1)[0] + "…"
