"""The engine: does this source say that?"""

import unicodedata
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime

from assay.config.limits import MAX_CLAIM_CHARACTERS
from assay.encoders.loading import Encoders
from assay.errors import InputError
from assay.evidence.deciding import by_gravity, decide
from assay.evidence.examination import Examination, examine
from assay.evidence.explaining import explain
from assay.evidence.inquiry import Discrepancy, Inquiry
from assay.evidence.odds import fitted_odds
from assay.evidence.opinions import SecondOpinion
from assay.evidence.passages import IndexedSource
from assay.evidence.review import reviewed
from assay.evidence.statements import statement_of
from assay.evidence.verdicts import Verdict, unchecked
from assay.language.scripts import detect_language
from assay.messages import Language, say
from assay.sources.records import Source

ENGINE_VERSION = "1"  # raised whenever a rule or weight changes a verdict


def _today() -> date:
    return datetime.now(UTC).date()


class Engine:
    """Gives verdicts with receipts. It holds no state of its own, so threads may share it."""

    def __init__(self, encoders: Encoders, today: Callable[[], date] = _today) -> None:
        self._encoders = encoders
        self._today = today

    @property
    def versions(self) -> dict[str, str]:
        """What a result records of how it was made."""
        return {
            "engine": ENGINE_VERSION,
            "entailment": self._encoders.entailment.version,
            "embeddings": self._encoders.embedder.version,
        }

    def verify(
        self,
        claim: str,
        sources: Sequence[Source],
        *,
        language: Language | None = None,
        context: str = "",
        cited_as: Sequence[str] = (),
        second_opinion: SecondOpinion | None = None,
    ) -> Verdict:
        """Judge a claim against its sources together.

        `context` is the sentence before the claim, and `cited_as` its words that only name the source.
        """
        language = language or detect_language(claim)
        standing = [source for source in sources if not source.retracted]
        if 0 < len(standing) < len(sources):
            verdict = self.verify(
                claim,
                standing,
                language=language,
                context=context,
                cited_as=cited_as,
                second_opinion=second_opinion,
            )
            if verdict.status != "unverifiable":
                return verdict
        examination = self.examine(claim, sources, context=context, cited_as=cited_as)
        if examination is None:
            return unchecked(claim, "not_in_source", say("verdicts.nothing_to_read", language))
        decision = decide(examination, fitted_odds())
        support = examination.support.passages
        if second_opinion:
            decision, relied_on = reviewed(examination, decision, second_opinion)
            support = relied_on or support
        if support[0].within.source.retracted and decision.status != "unverifiable":
            retraction = Discrepancy(reason="source_retracted", passages=tuple(support))
            decision = by_gravity([retraction, *decision.discrepancies], fitted_odds())
        return explain(examination, decision, support, language)

    def examine(
        self, claim: str, sources: Sequence[Source], *, context: str = "", cited_as: Sequence[str] = ()
    ) -> Examination | None:
        """What the layers find, before anything is decided; None when there is no sentence to read."""
        claim = " ".join(unicodedata.normalize("NFC", claim).split())
        if not any(character.isalnum() for character in claim):
            raise InputError("verdicts.claim_empty")
        if len(claim) > MAX_CLAIM_CHARACTERS:
            raise InputError("verdicts.claim_too_long", limit=MAX_CLAIM_CHARACTERS)
        indexed = [
            IndexedSource(source) for source in {source.snapshot: source for source in sources}.values()
        ]
        statement = statement_of(claim, indexed, context=context, cited_as=cited_as)
        inquiry = Inquiry(claim, statement, indexed, self._encoders)
        return examine(inquiry, self._today().year) if inquiry.ranked else None
