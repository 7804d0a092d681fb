"""The Analyzer with a model. The model picks sentences by id; code makes every text and slice."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from assay.brain.asking import BrainRun
from assay.brain.parsing import flaw
from assay.brain.requests import Flaw, Prompt, Request, Shown, Validator
from assay.brain.validators import known_ids, no_new_facts, nothing_invented, right_language
from assay.checking.results import Instinct
from assay.config.models import ModelLabel

_MOST_SENTENCES = 400  # bounds the cost of a book; the rules read the rest
_LEAST_CONFIDENCE = 0.5
_TOKENS_FOR_NOTES = 900
_TOKENS_PER_ID = 5
_SENTENCE_ID = re.compile(r"(?<![A-Za-z\d])s\d+(?![A-Za-z\d])")

_Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class _Instinct(BaseModel):
    sentence: str
    type: Instinct
    confidence: float = Field(ge=0, le=1)


class _Reading(BaseModel):
    checkable: list[str]
    core: list[str] = Field(max_length=3)
    logic_structure: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=800)]
    instincts: list[_Instinct] = Field(max_length=10)
    topic: _Phrase
    keywords: list[_Phrase] = Field(max_length=8)
    check_for: list[_Phrase] = Field(max_length=5)


@dataclass(frozen=True, kw_only=True)
class ModelBias:
    """An instinct that a sentence plays on."""

    sentence: int
    type: Instinct
    confidence: float


@dataclass(frozen=True, kw_only=True)
class ModelAnalysis:
    """A model's reading of a text. Sentences are indexes into those that were passed in."""

    core: tuple[int, ...]  # the most important first; none for a text that is all opinion
    checkable: tuple[int, ...]  # in the order of the text, the core ones included
    seen: frozenset[int]  # the model says nothing of the others
    logic_structure: str
    biases: tuple[ModelBias, ...]
    topic: str
    keywords: tuple[str, ...]
    check_for: tuple[str, ...]


def analyze_with_model(
    run: BrainRun, sentences: Sequence[str], *, prefer: Sequence[int] = ()
) -> ModelAnalysis | None:
    """None leaves it to the built-in Analyzer. If not all fit, the opening and `prefer` are shown first."""
    if not sentences:
        return None
    ranked = list(dict.fromkeys([0, *prefer, *range(len(sentences))]))[:_MOST_SENTENCES]
    indexes = {f"s{index + 1}": index for index in ranked}
    request = Request(
        label=ModelLabel.QUALITY,
        prompt=Prompt("assay.checking", "analyzer"),
        language=run.language,
        subject="analyzer",
        passages={name: sentences[indexes[name]] for name in sorted(indexes, key=indexes.__getitem__)},
        keep_first=list(indexes),
        thinking=True,
        max_output_tokens=_TOKENS_FOR_NOTES + _TOKENS_PER_ID * len(indexes),
    )
    validators: list[Validator[_Reading]] = [
        known_ids(lambda it: [*it.core, *it.checkable, *(found.sentence for found in it.instincts)]),
        right_language(_prose),
        nothing_invented(lambda it: [*_prose(it), it.topic, *it.keywords]),
        no_new_facts(_prose),
        _no_ids_in_prose,
    ]
    answer = run.ask(request, _Reading, validators=validators, fallback=lambda: None)
    if (reading := answer.value) is None:
        return None
    biases = {
        (found.sentence, found.type): ModelBias(
            sentence=indexes[found.sentence], type=found.type, confidence=found.confidence
        )
        for found in reading.instincts
        if found.confidence >= _LEAST_CONFIDENCE
    }
    return ModelAnalysis(
        core=tuple(indexes[name] for name in dict.fromkeys(reading.core)),
        checkable=tuple(sorted({indexes[name] for name in (*reading.core, *reading.checkable)})),
        seen=frozenset(indexes[name] for name in answer.passages),
        logic_structure=reading.logic_structure,
        biases=tuple(biases.values()),
        topic=reading.topic,
        keywords=tuple(dict.fromkeys(reading.keywords)),
        check_for=tuple(dict.fromkeys(reading.check_for)),
    )


def _prose(reading: _Reading) -> list[str]:
    return [reading.logic_structure, *reading.check_for]


def _no_ids_in_prose(reading: _Reading, shown: Shown) -> Iterator[Flaw]:
    """A reader never sees the ids, so a note that speaks of them says nothing."""
    for name in set(_SENTENCE_ID.findall(" ".join([*_prose(reading), reading.topic, *reading.keywords]))):
        if not any(name in text for text in shown.passages.values()):
            yield flaw("id_in_prose", shown.language, id=name)
