"""Choosing the passages of a text that play on an instinct."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from assay.checking.citations.records import Sentence
from assay.checking.instincts.scoring import instinct_odds, wording_odds
from assay.checking.results import INSTINCTS, Bias, Instinct
from assay.encoders.models import Embedder
from assay.language.sentences import Span
from assay.messages import Language, say

_FLAGGED = 0.9  # log odds
# Each further passage is another chance of a false alarm, so a long text must clear a higher bar.
_PER_DOUBLING = 0.3
_SECOND_IN_PARAGRAPH = 1.5  # how much higher still, beside a passage that is already flagged
_PER_EXTRA_SENTENCE = 0.25  # the shortest passage that shows it is the best example
_LONGEST_PASSAGE = 3  # sentences
_MOST_CHARACTERS = 450
_FEWEST_CHARACTERS = 10
_MOST_SENTENCES = 2_000
_MOST_EMBEDDED = 60
_MOST_OF_A_KIND = 2
_MOST_FLAGGED = 10
_NOT_PROSE = ("table_row", "code", "footnote")


class _Passage(NamedTuple):
    sentences: Sequence[Sentence]  # neighbours in one paragraph
    text: str

    @property
    def span(self) -> Span:
        return Span(self.sentences[0].span.start, self.sentences[-1].span.end)


class _Flag(NamedTuple):
    margin: float  # by how much it clears the bar
    instinct: Instinct
    passage: _Passage


def find_instincts(
    sentences: Sequence[Sentence], text: str, embedder: Embedder, language: Language
) -> tuple[Bias, ...]:
    """The clearest examples, in the order of the text. Sober reporting gets none."""
    prose = [sentence for sentence in sentences if sentence.block not in _NOT_PROSE][:_MOST_SENTENCES]
    passages = _most_promising(_passages(prose))
    if not passages:
        return ()
    bar = _FLAGGED + _PER_DOUBLING * math.log2(max(1, len(prose) / _LONGEST_PASSAGE))
    flags = [
        _Flag(
            float(odds.max()) - bar - _PER_EXTRA_SENTENCE * (len(passage.sentences) - 1),
            INSTINCTS[int(odds.argmax())],
            passage,
        )
        for passage, odds in zip(passages, instinct_odds([it.text for it in passages], embedder), strict=True)
    ]
    return tuple(
        make_bias(
            flag.instinct, round(1 / (1 + math.exp(-flag.margin / 2)), 2), flag.passage.span, text, language
        )
        for flag in sorted(_clearest(flags), key=lambda flag: flag.passage.span)
    )


def make_bias(instinct: Instinct, confidence: float, span: Span, text: str, language: Language) -> Bias:
    """An example, sliced from the text, with the question that counters it."""
    return Bias(
        type=instinct,
        confidence=confidence,
        example=span.of(text),
        start=span.start,
        end=span.end,
        question=say(f"instincts.ask_{instinct}", language),
    )


def _passages(sentences: Sequence[Sentence]) -> list[_Passage]:
    """Each sentence, and each short run of them: a figure and the leap from it often stand apart."""
    passages = []
    for length in range(1, _LONGEST_PASSAGE + 1):
        for start in range(len(sentences) - length + 1):
            run = sentences[start : start + length]
            text = " ".join(sentence.statement for sentence in run)
            fits = length == 1 or (run[0].paragraph == run[-1].paragraph and len(text) <= _MOST_CHARACTERS)
            if fits and len(text) >= _FEWEST_CHARACTERS:
                passages.append(_Passage(run, text[: 2 * _MOST_CHARACTERS]))
    return passages


def _most_promising(passages: list[_Passage]) -> list[_Passage]:
    """Embedding is the cost, so in a long text the cue words choose what is embedded."""
    if len(passages) <= _MOST_EMBEDDED:
        return passages
    odds = {sentence.span: wording_odds(text) for (sentence, *more), text in passages if not more}

    def promise(passage: _Passage) -> float:
        known = [odds[sentence.span] for sentence in passage.sentences if sentence.span in odds]
        return float(sum(known[1:], known[0]).max()) - len(passage.sentences) if known else -math.inf

    return sorted(passages, key=promise, reverse=True)[:_MOST_EMBEDDED]


def _clearest(flags: Sequence[_Flag]) -> list[_Flag]:
    chosen: list[_Flag] = []
    for flag in sorted(flags, key=lambda flag: -flag.margin):
        paragraph = flag.passage.sentences[0].paragraph
        beside = [other for other in chosen if other.passage.sentences[0].paragraph == paragraph]
        if (
            flag.margin >= (_SECOND_IN_PARAGRAPH if beside else 0)
            and not any(
                it.instinct == flag.instinct or it.passage.span.overlaps(flag.passage.span) for it in beside
            )
            and sum(other.instinct == flag.instinct for other in chosen) < _MOST_OF_A_KIND
        ):
            chosen.append(flag)
    return chosen[:_MOST_FLAGGED]
