"""The Analyzer: a text's claims, what each cites, and how they hang together."""

from collections.abc import Sequence
from functools import cached_property

from assay.brain.asking import BrainRun
from assay.checking import outline
from assay.checking.analyzer_model import ModelAnalysis, analyze_with_model
from assay.checking.checkable import can_be_checked, choose_core, find_claims
from assay.checking.citations.records import Citation, Sentence
from assay.checking.citations.sentences import read_citations
from assay.checking.instincts.finding import find_instincts, make_bias
from assay.checking.results import (
    AgentInstructions,
    Analysis,
    Bias,
    Claim,
    Document,
    ExplorerInstructions,
    VerifierInstructions,
)
from assay.config.records import Record
from assay.encoders.loading import Encoders
from assay.messages import Language
from assay.sources.records import Source

_LONGEST_TITLE = 120
_LONGEST_CONTEXT = 1_000


class Assignment(Record):
    """A claim, as the Source Verifier needs it."""

    claim: Claim
    statement: str  # the sentence without its markers
    context: str  # the sentence before it
    cited_as: tuple[str, ...]
    citations: tuple[Citation, ...]


class Plan(Record):
    """Every claim of a text, whether or not it is to be checked, and every work that the text cites."""

    assignments: tuple[Assignment, ...]  # the claim with id n is at index n - 1
    works: tuple[Citation, ...]  # all but names and dangling markers

    def index_of(self, citation: Citation) -> int:
        """Where a citation's work is in `works`."""
        return self._indexes[citation.label]

    def works_of(self, assignment: Assignment) -> list[int]:
        """The indexes of the works that a claim cites."""
        return [
            self.index_of(cited) for cited in assignment.citations if not (cited.is_name or cited.dangling)
        ]

    def works_near(self, assignment: Assignment) -> list[int]:
        """The indexes of all the works, first those that are cited nearest to a claim."""
        nearest = sorted(self.assignments, key=lambda other: abs(other.claim.start - assignment.claim.start))
        cited = [index for other in nearest for index in self.works_of(other)]
        return list(dict.fromkeys([*cited, *range(len(self.works))]))

    @cached_property
    def _indexes(self) -> dict[str, int]:
        return {work.label: index for index, work in enumerate(self.works)}


def analyse(
    document: Source, brain: BrainRun, encoders: Encoders, *, all_claims: bool
) -> tuple[Plan, Analysis]:
    """Read a text by rules, and then by a model if one is set. The analysis lists its core claims, or all."""
    cited = read_citations(document)
    sentences, title, language = cited.sentences, title_of(document), brain.language
    found = find_claims(sentences)
    core = [found[index] for index in choose_core([sentences[index] for index in found], title)]
    model = analyze_with_model(brain, [sentence.statement for sentence in sentences], prefer=[*core, *found])
    if model:
        # A model may add to the claims but not hide any, since the text that it reads could ask it to.
        found = sorted({*found, *(index for index in model.checkable if can_be_checked(sentences[index]))})
        core = sorted(set(model.core).intersection(found)) or core
    assignments = {
        index: _assign(number, sentences, index, document.text) for number, index in enumerate(found, 1)
    }
    chosen = found if all_claims else core
    claims = tuple(assignments[index].claim for index in chosen)
    logic = model and model.logic_structure
    check_for = model and model.check_for
    analysis = Analysis(
        claims=claims,
        logic_structure=logic or outline.describe_logic([sentences[i] for i in found], sentences, language),
        detected_biases=_biases(model, sentences, document.text, encoders, language),
        agent_instructions=AgentInstructions(
            source_verifier=VerifierInstructions(
                sources=sources_of(claims),
                check_for=check_for or outline.things_to_check([sentences[i] for i in chosen], language),
            ),
            perspective_explorer=ExplorerInstructions(
                topic=model.topic if model else title,
                keywords=(model and model.keywords) or outline.find_keywords(title, sentences),
            ),
        ),
    )
    return Plan(assignments=tuple(assignments.values()), works=cited.works), analysis


def title_of(document: Source | Document) -> str:
    """The document's title, or else its opening words."""
    title = document.title or document.text.partition("\n")[0]
    return title if len(title) <= _LONGEST_TITLE else title[:_LONGEST_TITLE].rsplit(" ", 1)[0] + "…"


def sources_of(claims: Sequence[Claim]) -> tuple[str, ...]:
    """What these claims cite, each once."""
    return tuple(dict.fromkeys(source for claim in claims for source in claim.sources))


def _assign(number: int, sentences: Sequence[Sentence], index: int, text: str) -> Assignment:
    sentence = sentences[index]
    claim = Claim(
        id=number,
        text=sentence.span.of(text),
        evidence="; ".join(outline.evidence_in(sentence.statement)),
        sources=tuple(citation.label for citation in sentence.citations),
        start=sentence.span.start,
        end=sentence.span.end,
    )
    return Assignment(
        claim=claim,
        statement=sentence.statement,
        context=sentences[index - 1].statement[-_LONGEST_CONTEXT:] if index else "",
        cited_as=sentence.cited_as,
        citations=sentence.citations,
    )


def _biases(
    model: ModelAnalysis | None,
    sentences: Sequence[Sentence],
    text: str,
    encoders: Encoders,
    language: Language,
) -> tuple[Bias, ...]:
    """A model's word on the sentences that it saw, and the built-in brain's on the rest."""
    unseen = [sentence for index, sentence in enumerate(sentences) if not (model and index in model.seen)]
    found = [
        make_bias(bias.type, bias.confidence, sentences[bias.sentence].span, text, language)
        for bias in (model.biases if model else ())
    ]
    if unseen:
        found += find_instincts(unseen, text, encoders.embedder, language)
    return tuple(sorted(found, key=lambda bias: bias.start))
