"""What a text is about, and where it stands."""

from dataclasses import dataclass

from assay.checking.analyzer import title_of
from assay.checking.citations.sentences import read_citations
from assay.checking.cues import cue
from assay.checking.explorer.tone import valence
from assay.checking.results import Analysis
from assay.language.sentences import split_sentences
from assay.language.words import content_words
from assay.sources.records import Source

_LONGEST_THESIS = 300
_FEWEST_WORDS = 3
_SAMPLE_CHARACTERS = 5_000
_CLEARLY_AGAINST = 3


@dataclass(frozen=True, kw_only=True)
class Subject:
    """The position against which other views are placed."""

    thesis: str  # the headline or opening sentence, as written
    claims: tuple[str, ...]
    keywords: tuple[str, ...]
    topic: str
    in_favour: bool  # the text speaks for the thing that it is about, and not against it

    @property
    def neutral_topic(self) -> str:
        """Without the text's judgement, so that a search does not find only those who share it."""
        topic = self.topic
        for judgement in (cue("evaluation"), cue("good", __package__), cue("bad", __package__)):
            topic = " ".join(word for word in topic.split() if not judgement.match(word))
        return topic if content_words(topic) else self.topic

    @property
    def query(self) -> str:
        """The thesis, with the keywords that it lacks."""
        known = set(content_words(self.thesis))
        return " ".join(
            [self.thesis, *(word for word in self.keywords if not known >= set(content_words(word)))]
        )


def subject_of(document: Source, analysis: Analysis) -> Subject:
    """A headline too short to say anything, or a file's name, gives way to the opening sentence."""
    sentences = read_citations(document).sentences
    title = title_of(document)
    headline = [span.of(title) for span in split_sentences(title)] if document.title else []
    openings = [
        *(line for line in headline if line in document.text),
        *(it.statement for it in sentences[:5]),
    ]
    thesis = next((line for line in openings if len(content_words(line)) >= _FEWEST_WORDS), title)
    starts = {claim.start for claim in analysis.claims[:_FEWEST_WORDS]}
    # A text that praises something also names the harms that it cures, so only a clear tone counts.
    tone = valence(thesis) or valence(document.text[:_SAMPLE_CHARACTERS]) + _CLEARLY_AGAINST
    instructions = analysis.agent_instructions.perspective_explorer
    return Subject(
        thesis=thesis[:_LONGEST_THESIS],
        claims=tuple(sentence.statement for sentence in sentences if sentence.span.start in starts),
        keywords=instructions.keywords,
        topic=instructions.topic,
        in_favour=tone >= 0 and not cue("rejects", __package__).search(thesis),
    )
