"""The gate: whatever a writer wrote, the report holds only what code has checked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from assay.evidence.receipts import Receipt
from assay.lab.research.conflicts import Conflict
from assay.lab.research.documents import pieces_of, plain
from assay.lab.research.excerpts import row_cells, title_of
from assay.lab.research.judging import Judge, Judged
from assay.lab.research.kinds import is_label
from assay.lab.research.outputs import Document
from assay.lab.research.passages import Passage
from assay.lab.research.reports import (
    Bar,
    Removal,
    Report,
    ReportBlock,
    ReportSection,
    ReportSentence,
    ReportSource,
)
from assay.lab.research.series import change_bars, column_bars, part_bars
from assay.messages import catalogue, say

_MOST_TABLES = 4
_MOST_TABLES_OF_CHANGE = 2


@dataclass(frozen=True, kw_only=True)
class Additions:
    """What code has worked out in the earlier rounds."""

    sums: Sequence[ReportSentence] = ()
    conflicts: Sequence[Conflict] = ()
    removed: Sequence[Removal] = ()
    unknowns: Sequence[str] = ()


@dataclass
class _Block:
    type: Literal["paragraph", "quotation", "item", "table"]
    sentences: list[ReportSentence] = field(default_factory=list)
    bars: Sequence[Bar] = ()

    @property
    def receipts(self) -> list[Receipt]:
        return [receipt for sentence in self.sentences for receipt in sentence.receipts]


@dataclass
class _Section:
    heading: str | None
    blocks: list[_Block] = field(default_factory=list)

    @property
    def has_facts(self) -> bool:
        return any(sentence.kind == "fact" for block in self.blocks for sentence in block.sentences)


def pass_gate(document: Document, judge: Judge, additions: Additions) -> Report:
    """The report that a document comes to. It has no sources if no fact survived."""
    return _Gate(judge, additions).report(document)


class _Gate:
    def __init__(self, judge: Judge, additions: Additions) -> None:
        self._judge = judge
        self._additions = additions
        self._language = judge.language
        self._removed = list(additions.removed)
        self._said: set[str] = set()
        self._sections: list[_Section] = []
        self._unknown = _Section(say("research.heading_unknown", self._language))

    def report(self, document: Document) -> Report:
        for section in document.sections:
            current = self._open(plain(section.heading))
            for piece in pieces_of(section.content):
                if piece.type == "heading":
                    current = self._open(piece.text)
                else:
                    whole = self._judge.quoted(piece.written)
                    self._write(current, piece.type, [whole] if whole else self._judge.judge(piece.text))
        sections = [section for section in self._sections if section.blocks]
        answer = next((section for section in sections if section.has_facts), None)
        if answer is None:
            return self._numbered([])
        answer.heading = None
        sections = [answer, *(section for section in sections if section is not answer)]
        self._illustrate(sections)
        sections += self._disagreements()
        unknowns = [*self._additions.unknowns, *self._single_source(sections)]
        self._unknown.blocks += [_Block("item", [ReportSentence(text=it, kind="framing")]) for it in unknowns]
        return self._numbered([*sections, self._unknown])

    def _open(self, heading: str) -> _Section:
        if heading == self._unknown.heading:
            return self._unknown
        is_ours = any(heading == words[self._language] for words in catalogue("research").values())
        is_asked = heading.rstrip("?").lower()[:-3] in self._judge.question.lower()
        if heading and not (
            is_ours or is_asked or is_label(heading, self._judge.question, self._judge.known)
        ):
            why = say("research.cut_heading", self._language)
            self._removed.append(Removal(text=heading, reason="heading_asserts", explanation=why))
            heading = ""
        heading = heading or say("research.heading_more", self._language)
        # The answer has no heading in the end, so nothing later joins it.
        section = next((it for it in self._sections[1:] if it.heading == heading), None)
        if section is None:
            self._sections.append(section := _Section(heading))
        return section

    def _write(self, section: _Section, kind: Literal["paragraph", "item"], judged: Iterable[Judged]) -> None:
        block: _Block | None = None
        for item in judged:
            self._removed += filter(None, [item.removal])
            if item.quotation:
                section.blocks += self._quotation(item.quotation)
                block = None
            elif item.sentence and item.text not in self._said:
                self._said.add(item.text)
                if block is None:
                    section.blocks.append(block := _Block(kind))
                block.sentences.append(item.sentence)

    def _quotation(self, passage: Passage) -> list[_Block]:
        sentences = [
            ReportSentence(text=" ".join(it.quote.split()), kind="fact", status="verified", receipts=(it,))
            for it in passage.sentences()
        ]
        texts = {sentence.text for sentence in sentences}
        if not texts.isdisjoint(self._said):
            return []
        self._said |= texts
        return [_Block("quotation", sentences)]

    def _illustrate(self, sections: list[_Section]) -> None:
        """Put each sum and table after the words that it draws on, but keep the answer's opening whole."""
        sums, tables, changes = list(self._additions.sums), 0, 0
        for section in sections:
            blocks: list[_Block] = []
            later: list[_Block] = []
            rows: list[Receipt] = []
            for block, following in zip(section.blocks, [*section.blocks[1:], None], strict=True):
                rows = [*rows, *block.receipts] if _is_row(block) else []
                bars = (
                    part_bars(block.receipts) if not rows else [] if _is_row(following) else column_bars(rows)
                )
                if not bars and changes < _MOST_TABLES_OF_CHANGE:
                    bars = next(filter(None, (change_bars(it, self._language) for it in block.receipts)), [])
                    changes += bool(bars)
                mine = [
                    it for it in sums if any(_touch(it.receipts[0], receipt) for receipt in block.receipts)
                ]
                sums = [it for it in sums if it not in mine]
                extras = [_Block("table", bars=bars)] if bars and tables < _MOST_TABLES else []
                tables += len(extras)
                extras += [_Block("paragraph", mine)] if mine else []
                blocks.append(block)
                later += extras
                if section.heading or len(blocks) > 1:
                    blocks, later = blocks + later, []
            section.blocks = blocks + later

    def _disagreements(self) -> list[_Section]:
        section = _Section(say("research.heading_disagreements", self._language))
        for conflict in self._additions.conflicts:
            for name in conflict.passages:
                section.blocks += self._quotation(self._judge.passages[name])
            section.blocks.append(_Block("paragraph", [conflict.sentence]))
        return [section] if section.blocks else []

    def _single_source(self, sections: list[_Section]) -> list[str]:
        quoted = {it.snapshot for section in sections for block in section.blocks for it in block.receipts}
        return [say("research.unknown_one_source", self._language)] if len(quoted) == 1 else []

    def _numbered(self, sections: list[_Section]) -> Report:
        sentences: list[ReportSentence] = []
        numbers: dict[str, int] = {}
        finished = []
        for section in sections:
            blocks = []
            for block in section.blocks:
                receipts = block.receipts or [bar.receipt for bar in block.bars]
                cited = [numbers.setdefault(receipt.snapshot, len(numbers) + 1) for receipt in receipts]
                indexes = tuple(range(len(sentences), len(sentences) + len(block.sentences)))
                sentences += block.sentences
                source = cited[0] if block.type in ("quotation", "table") else None
                blocks.append(
                    ReportBlock(type=block.type, sentences=indexes, source=source, bars=tuple(block.bars))
                )
            finished.append(ReportSection(heading=section.heading, blocks=tuple(blocks)))
        sources = {it.source.snapshot: it.source for it in self._judge.passages.values()}
        references = (
            ReportSource(
                id=number,
                title=title_of(sources[snapshot]),
                snapshot=snapshot,
                **sources[snapshot].model_dump(include={"url", "publisher", "date"}),
            )
            for snapshot, number in numbers.items()
        )
        return Report(
            title=self._judge.question,
            language=self._language,
            sections=tuple(finished),
            sentences=tuple(sentences),
            sources=tuple(references),
            removed=tuple({removal.text: removal for removal in self._removed}.values()),
        )


def _is_row(block: _Block | None) -> bool:
    return block is not None and block.type == "quotation" and bool(row_cells(block.sentences[0].text))


def _touch(one: Receipt, other: Receipt) -> bool:
    return one.snapshot == other.snapshot and one.start < other.end and other.start < one.end
