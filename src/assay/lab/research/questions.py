"""What a question asks for, and the questions inside it."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from assay.lab.research.cues import SIDES, Side, cue
from assay.language.directions import find_directions
from assay.language.names import find_names
from assay.language.scripts import detect_language, is_hangul
from assay.language.sentences import Span, split_sentences
from assay.language.words import Word, find_words

Wanted = Literal["date", "number", "name", "other"]

_MOST_PARTS = 4
_MOST_TERMS_OF_A_SUBJECT = 5
_MOST_TERMS_OF_A_BARE_SUBJECT = 4
_WANTED: tuple[Wanted, ...] = ("date", "number", "name")
_TOKEN = re.compile(r"[가-힣]+|[^\W\d_가-힣]+")
_ASKS_FOR_A_NOUN = re.compile(r"[은는]\W*$")
_IS_A_CLAIM = re.compile(r"^is it (?:true|correct|the case)\b|사실[인일이]", re.I)
_IS_SENTENCE = re.compile(
    r"[?.]\W*$|[다까가나요은는]$|^(?:do|does|did|is|are|was|were|can|will|has|have)\b", re.I
)
_KOREAN_QUESTION_ENDING = re.compile(
    r"(?<=[가-힣]{2})(?:(?:하였|되었|이었|했|됐|였|었|았|하|되|한|인|할|될|일|합|입|시켰)?(?:[는던은을]?[가까지]|나|습?니까)요?)(?=\W*$)"
)


@dataclass(frozen=True, kw_only=True)
class Term:
    """A word that an answer should have."""

    word: Word
    written: str
    is_light: bool  # an answer may well do without it
    is_name: bool
    is_direction: bool  # any rise or fall answers it
    side: Side | None  # any sentence that shows this side answers it


@dataclass(frozen=True, kw_only=True)
class Question:
    """One question, as search and the built-in brain read it."""

    text: str
    terms: tuple[Term, ...]
    sides: tuple[Side, ...]
    wanted: Wanted
    is_claim: bool  # asks whether something is so
    is_broad: bool  # asks how a subject stands, not for one fact
    borrowed: str = ""  # the subject of the question before it, where it does not name its own

    @property
    def search_text(self) -> str:
        """What to give a search engine."""
        return f"{cue('preamble').sub(' ', self.text).strip()} {self.borrowed}".strip()

    @property
    def keywords(self) -> str:
        """Its subject, without the words that ask."""
        return " ".join(term.word.stem if is_hangul(term.written) else term.written for term in self.terms)


def split_question(text: str) -> list[str]:
    """The questions that a text asks, in its own words."""
    sentences = [span.of(text) for span in split_sentences(text)]
    asked = [sentence for sentence in sentences if sentence.endswith("?") and read_question(sentence).terms]
    parts = [part for sentence in (asked if len(asked) > 1 else [text]) for part in _halves(sentence)]
    return [text] if len(parts) == 1 else [_as_question(part) for part in parts[:_MOST_PARTS]]


def read_question(text: str) -> Question:
    """Sort a question's words into its subject and what it asks of it."""
    bare = _KOREAN_QUESTION_ENDING.sub("", cue("preamble").sub(" ", text)).strip(" :,")
    tokens = [Span(*match.span()) for match in _TOKEN.finditer(bare)]

    def whole(name: str) -> list[Span]:
        found = ((token, cue(name).match(bare, token.start)) for token in tokens)
        return [token for token, match in found if match and match.end() == token.end]

    wanted: Wanted = next((kind for kind in _WANTED if cue(f"asks_{kind}").search(bare)), "other")
    sides = {side: spans for side in SIDES if (spans := whole(f"asks_{side}"))}
    overview, light = whole("asks_overview"), whole("light")
    names = [name.span for name in find_names(bare)]
    directions = [direction.span for direction in find_directions(bare)]
    asking = whole("asking")
    if cue("asks_extent").search(bare):
        asking += [token for token in tokens if token.of(bare) == "take"]
    words = {word.stem: word for word in find_words(bare) if word.span not in asking}
    side_at = {span: side for side, spans in sides.items() for span in spans}
    soft = [*overview, *side_at]
    subject = [word for word in words.values() if word.span not in (*soft, *light)]
    is_bare = not _IS_SENTENCE.search(bare) and not cue("wh").search(bare) and not sides
    is_bare = (is_bare or (bare != text.strip(" :,") and not text.endswith("?"))) and not directions
    is_broad = (
        wanted == "other"
        and not _IS_A_CLAIM.search(text)
        and (
            0
            < len(subject)
            <= (_MOST_TERMS_OF_A_SUBJECT if overview else _MOST_TERMS_OF_A_BARE_SUBJECT * is_bare)
        )
    )
    is_claim = (
        wanted == "other"
        and not is_bare
        and not cue("opens_wh" if detect_language(bare) == "en" else "wh").search(bare)
    )
    is_claim = is_claim and not _ASKS_FOR_A_NOUN.search(text)
    terms = tuple(
        Term(
            word=word,
            written=word.span.of(bare),
            is_light=word not in subject and side_at.get(word.span) in (None, "causes"),
            side=side_at.get(word.span),
            is_name=any(word.span.overlaps(name) for name in names),
            is_direction=any(word.span.overlaps(span) for span in directions),
        )
        for word in words.values()
        if not (is_broad and word.span in overview)
    )
    return Question(
        text=text, terms=terms, sides=tuple(sides), wanted=wanted, is_claim=is_claim, is_broad=is_broad
    )


def with_subject_of(first: Question, later: Question) -> Question:
    """ "And did punctuality improve?" is asked of whatever the first question was about."""
    own = {term.word.stem for term in later.terms}
    subject = [term for term in first.terms if not term.is_light and not term.side]
    if any(term.word.stem in own for term in subject) or detect_language(first.text) != detect_language(
        later.text
    ):
        return later
    # "What did it cost?" has no subject but the borrowed one.
    has_own = any(not term.is_light and not term.side for term in later.terms)
    borrowed = tuple(replace(term, is_light=has_own) for term in subject)
    is_broad = later.is_broad or (not has_own and not later.sides and later.wanted == "other")
    keywords = replace(first, terms=borrowed).keywords
    return replace(later, terms=later.terms + borrowed, borrowed=keywords, is_broad=is_broad)


def _halves(sentence: str) -> list[str]:
    for joint in cue("joint").finditer(sentence):
        first, rest = sentence[: joint.start()], sentence[joint.end() :]
        # In Korean the same endings also join the clauses of a single question.
        is_question = not is_hangul(first[-1:]) or cue("wh").search(first) or joint[0].startswith(",")
        if is_question and len(first.split()) > 1 and len(rest.split()) > 1 and read_question(first).terms:
            return [first, *_halves(rest)]
    return [sentence]


def _as_question(part: str) -> str:
    part = part.strip(" ,?")
    part = re.sub(r"(?<=[었았였했됐있없졌랐렸왔])(?:고|으며)$", "나", part)
    part = re.sub(r"(?<=[하되])[고며]$", "나", re.sub(r"이[고며]$|(?<=마|구|제|디)[고며]$", "인가", part))
    return f"{part[:1].upper()}{part[1:]}?"
