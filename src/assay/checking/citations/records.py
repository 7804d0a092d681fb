"""Citations, and the sentences that carry them."""

from dataclasses import dataclass

from assay.config.records import Record
from assay.language.sentences import Span
from assay.sources.references import Reference


class Citation(Record):
    """One pointer from a sentence to a source."""

    reference: Reference
    dangling: bool = False  # a marker with no entry in the reference list
    # The text does not tie this source to this sentence for certain, so others may settle the claim.
    inferred: bool = False

    @property
    def label(self) -> str:
        """The address, or else the words that name the source."""
        reference = self.reference
        doi = reference.doi and f"doi:{reference.doi}"
        return reference.url or doi or reference.text

    @property
    def is_name(self) -> bool:
        """Whether it gives nothing but a name."""
        return self.reference.name is not None


@dataclass(frozen=True)
class Mark:
    """Where citations stand in the text."""

    span: Span
    citations: tuple[Citation, ...]
    silent: bool  # not words of the sentence: `[1]`, a bare address, `(Lee, 2020)`


@dataclass(frozen=True, kw_only=True)
class Sentence:
    """A sentence of the body of a text."""

    span: Span  # with its markers
    statement: str  # without them
    paragraph: int
    block: str | None  # the kind of block that holds it; None in a plain paragraph
    citations: tuple[Citation, ...]
    cited_as: tuple[str, ...]  # the words of `statement` that only name a source

    @property
    def is_cited(self) -> bool:
        """Whether the sentence itself says what its source is."""
        return any(not citation.inferred for citation in self.citations)
