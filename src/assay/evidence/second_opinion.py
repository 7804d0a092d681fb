"""A language model's view of a claim. It answers with a finding and ids, and writes no text."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from pydantic import BaseModel

from assay.brain.asking import BrainRun
from assay.brain.parsing import flaw
from assay.brain.requests import Flaw, Prompt, Request, Shown
from assay.brain.validators import known_ids
from assay.config.models import ModelLabel
from assay.evidence.opinions import Opinion, SecondOpinion
from assay.evidence.verdicts import Status

_LABEL = ModelLabel.FAST

# Only what turns on meaning: figures, dates and quotations are compared by code.
_Finding = Literal[
    "supported",
    "contradicted",
    "direction_flipped",
    "cause_from_correlation",
    "hedge_dropped",
    "scope_dropped",
    "condition_dropped",
    "outdated",
    "partly_supported",
    "not_in_source",
]
_STATUSES: dict[_Finding, Status] = {
    "supported": "verified",
    "contradicted": "distorted",
    "direction_flipped": "distorted",
    "cause_from_correlation": "distorted",
    "hedge_dropped": "context_missing",
    "scope_dropped": "context_missing",
    "condition_dropped": "context_missing",
    "outdated": "context_missing",
    "partly_supported": "unverifiable",
    "not_in_source": "unverifiable",
}


class _Judgement(BaseModel):
    passages: list[str]  # first, so that the finding is written after the evidence
    finding: _Finding


def second_opinion(run: BrainRun) -> SecondOpinion | None:
    """What the engine may consult, if a model is named."""
    return partial(_consult, run) if run.has(_LABEL) else None


def _consult(run: BrainRun, claim: str, passages: Sequence[str]) -> Opinion | None:
    indexes = {f"p{index + 1}": index for index in range(len(passages))}
    request = Request(
        label=_LABEL,
        prompt=Prompt("assay.evidence", "second_opinion"),
        language=run.language,
        subject="second_opinion",
        inputs={"claim": claim},
        passages={name: passages[index] for name, index in indexes.items()},
        max_output_tokens=120,
    )
    validators = [known_ids(_cited), _has_evidence]
    answer = run.ask(request, _Judgement, validators=validators, fallback=lambda: None)
    # What the model did not see may be the very limit, or the very support, that decides the claim.
    if answer.value is None or answer.passages != request.passages:
        return None
    finding = answer.value.finding
    return Opinion(
        status=_STATUSES[finding],
        reason=None if finding == "supported" else finding,
        passages=tuple(indexes[name] for name in dict.fromkeys(answer.value.passages)),
    )


def _cited(judgement: _Judgement) -> list[str]:
    return judgement.passages


def _has_evidence(judgement: _Judgement, shown: Shown) -> Iterator[Flaw]:
    if not judgement.passages and judgement.finding != "not_in_source":
        yield flaw("no_passage", shown.language)
