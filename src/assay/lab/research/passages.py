"""What search has found for a project. A brain cites passages by id; only code turns one into receipts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select

from assay.config.records import Record
from assay.evidence.receipts import Receipt, make_receipt
from assay.lab.coins import holder_of
from assay.lab.research.excerpts import title_of
from assay.language.sentences import Span, split_sentences
from assay.sources import snapshots
from assay.sources.records import Source
from assay.store.tables.lab import passages


class Fact(Receipt):
    """A passage as a brain sees it."""

    id: str
    source: str  # its title
    relevance: float = 0  # to the search that found it

    @property
    def text(self) -> str:
        """On one line."""
        return " ".join(self.quote.split())

    def overlaps(self, other: "Fact") -> bool:
        """Whether the two share a character of one source."""
        return self.snapshot == other.snapshot and self.start < other.end and other.start < self.end


class Search(Record):
    """What one search found: nothing, unless the sources answer it."""

    query: str
    facts: tuple[Fact, ...]  # the best first
    is_broad: bool = False


@dataclass(frozen=True)
class Passage:
    """A stored passage, with its source."""

    id: str
    source: Source
    span: Span

    @property
    def text(self) -> str:
        """On one line."""
        return " ".join(self.span.of(self.source.text).split())

    @property
    def receipt(self) -> Receipt:
        """For the whole of it."""
        return make_receipt(self.source, *self.span)

    def sentences(self) -> list[Receipt]:
        """A receipt for each of its sentences."""
        start = self.span.start
        spans = split_sentences(self.span.of(self.source.text))
        return [make_receipt(self.source, start + span.start, start + span.end) for span in spans]

    def holds(self, receipt: Receipt) -> bool:
        """Whether a receipt quotes some of it."""
        return receipt.snapshot == self.source.snapshot and self.span.overlaps(
            Span(receipt.start, receipt.end)
        )

    def as_fact(self, relevance: float = 0) -> Fact:
        """As a brain sees it."""
        return Fact(
            **dict(self.receipt), id=self.id, source=title_of(self.source), relevance=round(relevance, 3)
        )


def keep_passages(
    connection: Connection, project_id: str, found: Sequence[tuple[Source, Span]]
) -> list[Passage]:
    """Give each an id, which it keeps if it is found again, and store its source."""
    rows = connection.execute(select(passages).where(passages.c.project_id == project_id))
    numbers = {(row.snapshot, row.start, row.end): row.number for row in rows}
    held = {snapshot for snapshot, _, _ in numbers}
    kept = []
    for source, span in found:
        if source.snapshot not in held:
            held.add(source.snapshot)
            snapshots.keep(connection, holder_of(project_id), [source])
        key = source.snapshot, span.start, span.end
        if key not in numbers:
            numbers[key] = len(numbers) + 1
            row = {"project_id": project_id, "number": numbers[key], "snapshot": source.snapshot}
            connection.execute(passages.insert(), row | span._asdict())
        kept.append(Passage(f"p{numbers[key]}", source, span))
    return kept


def passages_of(connection: Connection, project_id: str) -> dict[str, Passage]:
    """Every passage of a project, by id."""
    sources = {source.snapshot: source for source in snapshots.held_by(connection, holder_of(project_id))}
    query = select(passages).where(passages.c.project_id == project_id).order_by(passages.c.number)
    found = (
        Passage(f"p{row.number}", sources[row.snapshot], Span(row.start, row.end))
        for row in connection.execute(query)
    )
    return {passage.id: passage for passage in found}


def sources_of(cited: Iterable[Passage]) -> list[Source]:
    """Each source once, in order."""
    return list({passage.source.snapshot: passage.source for passage in cited}.values())
