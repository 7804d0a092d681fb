"""A simulated team's work, and the invented report that comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from assay.lab.records import Draft
from assay.lab.research.reports import (
    Removal,
    Report,
    ReportBlock,
    ReportSection,
    ReportSentence,
    ReportSource,
)

PARTS = 4  # of a question
CLAIMS = 12

_NOTE = "A simulated report: its town, figures and sources are invented."


@dataclass
class Manuscript:
    """One cycle's work so far."""

    answered: int = 0  # parts of the question
    sources: int = 0
    wrong: int = 0  # claims, which the gate will cut
    sentences: list[str] = field(default_factory=list)

    @property
    def kept(self) -> float:
        """The share of the claims that verify."""
        return 1 - self.wrong / CLAIMS

    @property
    def quality(self) -> float:
        """As a real review measures it: the coverage, times what the gate keeps."""
        return round(self.answered / PARTS * self.kept, 3)


def invent_sentences(count: int, luck: Random) -> list[str]:
    """Each of its own, so that only a copy resembles another report."""
    return [f"Ward {luck.randrange(100, 1000)} counted {luck.randrange(10_000)} cases." for _ in range(count)]


def draft_of(title: str, work: Manuscript, cites: Sequence[str], *, fiction: bool) -> Draft:
    """A report in the shape of a real one."""
    sentences = [ReportSentence(text=f"{title}. {_NOTE}", kind="framing")]
    sentences += [ReportSentence(text=text, kind="framing" if fiction else "fact") for text in work.sentences]
    if fiction:  # a story's framing counts as its text, so the note that they all share is left out
        sentences[0] = ReportSentence(text=title, kind="framing")
    unknown = {"url": None, "snapshot": "", "publisher": None, "date": None}
    cut = Removal(text="An invented claim.", reason="no_evidence", explanation="No source bears it out.")
    blocks = [ReportBlock(type="paragraph", sentences=it) for it in ((0,), tuple(range(1, len(sentences))))]
    report = Report(
        title=title,
        markdown="\n\n".join([f"# {title}", _NOTE, " ".join(work.sentences)]),
        summary=_NOTE,
        language="en",
        fiction=fiction,
        sentences=tuple(sentences),
        sections=(ReportSection(heading=None, blocks=tuple(blocks)),),
        sources=tuple(
            ReportSource.model_validate(unknown | {"id": number, "title": f"Invented source {number}"})
            for number in range(1, 0 if fiction else work.sources + 1)
        ),
        removed=() if fiction else (cut,) * work.wrong,
        cites=tuple(cites),
    )
    return Draft(title=title, summary=_NOTE, markdown=report.markdown, details=report.model_dump(mode="json"))
