"""The Explorer with a model. The model picks sentences by id; code makes every quote."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field, StringConstraints

from assay.brain.asking import BrainRun
from assay.brain.requests import Flaw, Prompt, Request, Shown, Validator
from assay.brain.validators import known_ids, no_new_facts, nothing_invented, right_language
from assay.checking.explorer.candidates import Candidate
from assay.checking.explorer.choosing import MOST_KEY_POINTS, MOST_VIEWS, View, most_varied
from assay.checking.explorer.subject import Subject
from assay.checking.explorer.tone import Frame
from assay.checking.results import Spectrum, Stance
from assay.config.models import ModelLabel
from assay.messages import say

_SHOWN = 40

_Axis = Annotated[float, Field(ge=-1, le=1)] | None


class _View(BaseModel):
    main_claim: str
    key_points: list[str] = Field(max_length=MOST_KEY_POINTS)
    stance: Stance
    frame: Frame
    political: _Axis
    emotional: _Axis
    complexity: _Axis

    @property
    def ids(self) -> list[str]:
        return [self.main_claim, *self.key_points]


class _Divergence(BaseModel):
    topic: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120)]
    passages: list[str] = Field(min_length=2, max_length=MOST_VIEWS)


class _Survey(BaseModel):
    views: list[_View] = Field(max_length=MOST_VIEWS)
    divergences: list[_Divergence] = Field(max_length=3)


class Dispute(NamedTuple):
    """A question, and the sentences that answer it differently."""

    topic: str
    positions: tuple[Candidate, ...]


def choose_with_model(
    run: BrainRun, subject: Subject, candidates: Sequence[Candidate]
) -> tuple[list[View], list[Dispute]] | None:
    """None leaves it to the built-in Explorer."""
    if not candidates or not run.has(ModelLabel.FAST):
        return None
    shown = most_varied(candidates, _SHOWN)
    # A source is named by a letter, so that nothing is judged by its publisher.
    sources = list(dict.fromkeys(candidate.source.snapshot for candidate in shown))
    by_id = {
        f"{_letters(sources.index(it.source.snapshot))}{number}": it for number, it in enumerate(shown, 1)
    }
    request = Request(
        label=ModelLabel.FAST,
        prompt=Prompt("assay.checking", "explorer"),
        language=run.language,
        subject="perspective",
        inputs={"text": "\n".join(dict.fromkeys([subject.thesis, *subject.claims]))},
        passages={name: candidate.text for name, candidate in by_id.items()},
    )
    validators: list[Validator[_Survey]] = [
        known_ids(lambda it: [name for view in it.views for name in view.ids]),
        _holds_together,
        right_language(_topics),
        nothing_invented(_topics),
        no_new_facts(_topics),
    ]
    survey = run.ask(request, _Survey, validators=validators, fallback=lambda: None).value
    if survey is None:
        return None
    views = [
        View(
            main=by_id[view.main_claim],
            key_points=tuple(by_id[name] for name in view.key_points),
            stance=view.stance,
            frame=view.frame,
            spectrum=Spectrum(political=view.political, emotional=view.emotional, complexity=view.complexity),
        )
        for view in survey.views
    ]
    return views, [Dispute(it.topic, tuple(by_id[name] for name in it.passages)) for it in survey.divergences]


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("a") + index % 26)


def _topics(survey: _Survey) -> list[str]:
    return [divergence.topic for divergence in survey.divergences]


def _holds_together(survey: _Survey, shown: Shown) -> Iterator[Flaw]:
    """A view is one source's, no sentence serves twice, and a divergence is between views."""
    owners = {name: number for number, view in enumerate(survey.views) for name in view.ids}
    broken = {
        "mixed_sources": any(len({name.rstrip("0123456789") for name in it.ids}) > 1 for it in survey.views),
        "used_twice": len(owners) < sum(len(view.ids) for view in survey.views),
        "not_between_views": any(
            not owners.keys() >= set(it.passages)
            or len({owners[name] for name in it.passages}) < len(it.passages)
            for it in survey.divergences
        ),
    }
    for code, is_broken in broken.items():
        if is_broken:
            yield Flaw(code, say(f"explorer.{code}", shown.language))
