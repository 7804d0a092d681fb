"""What a brain answers in each round. Nothing here is trusted until `accepting` has checked it."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from assay.lab.rules import RoundType

Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=600)]
Lines = Annotated[list[Line], Field(max_length=12)]
Ids = Annotated[list[Annotated[str, StringConstraints(max_length=20)]], Field(max_length=60)]


class Remarks(BaseModel):
    """What every round says of itself. Code fills in what is left empty."""

    summary: Line = ""
    next_steps: Lines = []
    reasoning: Line = ""
    dialogue: Line = ""


class SubQuestion(BaseModel):
    """A part of the question, and the passages that answer it."""

    question: Line
    facts: Ids


class Collected(BaseModel):
    """The question, split."""

    sub_questions: list[SubQuestion] = Field(max_length=16)


class Gathered(Remarks):
    """Round 1."""

    data_collected: Collected


class Finding(BaseModel):
    """A statement, and the passages that it rests on."""

    text: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2_500)]
    passages: Ids
    answers: bool = False  # it belongs to the answer that opens the report


class Calculation(BaseModel):
    """Arithmetic on numbers that the passages quote, such as `(77 - 84) / 84 * 100`."""

    expression: Annotated[str, StringConstraints(strip_whitespace=True, max_length=160)]
    passages: Ids
    result: float | None = Field(default=None, allow_inf_nan=False)
    label: Line = ""


class Disagreement(BaseModel):
    """Two passages that seem unable both to be right."""

    passages: Ids


class Analysis(BaseModel):
    """What the facts come to."""

    findings: list[Finding] = Field(max_length=40)
    calculations: list[Calculation] = Field(default=[], max_length=12)
    disagreements: list[Disagreement] = Field(default=[], max_length=6)
    recommendations: Lines = []


class Analysed(Remarks):
    """Round 2."""

    analysis: Analysis


class Cautions(BaseModel):
    """The fact-checker's own words. Verdicts and scores are the engine's."""

    warnings: Lines = []


class Verified(Remarks):
    """Round 3."""

    verification: Cautions = Cautions()


class Section(BaseModel):
    """Markdown that cites passages as `[p3]`. The first section is the answer."""

    heading: Line
    content: Annotated[str, StringConstraints(max_length=12_000)]


class Document(BaseModel):
    """A report as its writer left it."""

    title: Line
    sections: list[Section] = Field(max_length=16)


class Edited(Remarks):
    """Round 4."""

    final_document: Document


class Review(BaseModel):
    """The manager's judgement."""

    strengths: Lines = []
    weaknesses: Lines = []
    overall_score: float = Field(default=0, ge=0, le=100)
    expected_rating: Literal["S", "A", "B", "C"] = "B"
    gaps: list[Line] = Field(default=[], max_length=4)  # searched for after a REVISE


class Reviewed(Remarks):
    """Round 5."""

    decision: Literal["APPROVE", "REVISE"]
    review: Review = Review()
    final_adjustments: Lines = []
    announcement: Line = ""


OUTPUT_OF: dict[RoundType, type[Remarks]] = {
    "RESEARCH_GATHER": Gathered,
    "RESEARCH_ANALYZE": Analysed,
    "RESEARCH_VERIFY": Verified,
    "RESEARCH_EDIT": Edited,
    "RESEARCH_REVIEW": Reviewed,
}
