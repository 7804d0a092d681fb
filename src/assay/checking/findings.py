"""From the engine's verdict to what a reader is shown of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from assay.checking.results import Basis, Claim, Elsewhere, Finding, Judgement, LinkedReceipt, OriginalSource
from assay.config.records import Problem
from assay.evidence.receipts import link_to
from assay.evidence.trust import rate_source
from assay.evidence.verdicts import Verdict
from assay.messages import Language
from assay.sources.records import Source


@dataclass(frozen=True)
class Ruling:
    """A verdict, with the sources that were read to reach it."""

    verdict: Verdict
    read: tuple[Source, ...] = ()

    @property
    def is_settled(self) -> bool:
        """Whether a source speaks to the claim, for it or against it."""
        return self.verdict.status != "unverifiable"

    @property
    def quoted(self) -> tuple[Source, ...]:
        """The source of each receipt."""
        by_snapshot = {source.snapshot: source for source in reversed(self.read)}
        return tuple(by_snapshot[receipt.snapshot] for receipt in self.verdict.receipts)

    @property
    def judgement(self) -> Judgement:
        """The verdict, less its receipts."""
        return Judgement.model_validate(self.verdict.model_dump())

    @property
    def receipts(self) -> tuple[LinkedReceipt, ...]:
        """The receipts, each with a way to its place in the source."""
        return tuple(
            LinkedReceipt(
                **receipt.model_dump(),
                title=source.title,
                url=source.url,
                link=source.url and link_to(receipt, source.url),
            )
            for receipt, source in zip(self.verdict.receipts, self.quoted, strict=True)
        )


@dataclass(frozen=True)
class Conclusion:
    """All that was learnt about one claim."""

    ruling: Ruling
    basis: Basis
    trail: Sequence[str] = ()
    elsewhere: Ruling | None = None
    problems: Sequence[Problem] = ()

    @property
    def kept(self) -> list[Source]:
        """The sources whose snapshots the receipts point into."""
        quoted = (*self.ruling.quoted, *(self.elsewhere.quoted if self.elsewhere else ()))
        return list({source.snapshot: source for source in quoted}.values())


def make_finding(claim: Claim, conclusion: Conclusion, today: date, language: Language) -> Finding:
    """The finding on a claim. Its source is the one quoted, or the one cited if nothing in it came near."""
    ruling, basis, elsewhere = conclusion.ruling, conclusion.basis, conclusion.elsewhere
    source = next(iter(ruling.quoted or (ruling.read if basis != "other_sources" else ())), None)
    trust = source and rate_source(source, today, language)
    return Finding(
        claim_id=claim.id,
        original_claim=claim.text,
        checked_against=basis,
        verification=ruling.judgement,
        original_source=source
        and OriginalSource(
            url=source.url,
            title=source.title,
            publisher=source.publisher,
            date=source.date,
            relevant_quote=ruling.verdict.quote,
        ),
        receipts=ruling.receipts,
        trust_score=trust and trust.score,
        trust_parts=trust.parts if trust else (),
        trail=tuple(note for note in dict.fromkeys(conclusion.trail) if note != ruling.verdict.explanation),
        elsewhere=elsewhere and Elsewhere(verification=elsewhere.judgement, receipts=elsewhere.receipts),
    )
