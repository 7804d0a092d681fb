"""How a list of answers is scored against a set's labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from benchmarks.sets import Pair

STATUSES = ("verified", "distorted", "context_missing", "unverifiable")
_OVERSTATED = frozenset(["cause_from_correlation", "hedge_dropped"])


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What a verifier said of a pair."""

    pair: Pair
    status: str
    reasons: Sequence[str]
    confidence: float | None = None

    @property
    def is_right(self) -> bool:
        """A set with other labels tells only whether `verified` was rightly given or withheld."""
        if self.pair.label in STATUSES:
            return self.status == self.pair.label
        return (self.status == "verified") == self.pair.is_supported


def percent(flags: Sequence[bool]) -> float:
    """How many are true; not a number when there are none."""
    return 100 * fmean(flags) if flags else float("nan")


def scores(name: str, answers: Sequence[Answer]) -> dict[str, float]:
    """The measures that suit a set."""
    if name == "exaggeration":
        flagged = [answer for answer in answers if _OVERSTATED.intersection(answer.reasons)]
        hits = sum(answer.pair.label == "exaggerates" for answer in flagged)
        gold = sum(answer.pair.label == "exaggerates" for answer in answers)
        return {"F1 x 100": 200 * hits / (len(flagged) + gold)}
    faithful = [answer for answer in answers if answer.pair.is_supported]
    unfaithful = [answer for answer in answers if not answer.pair.is_supported]
    passed = percent([answer.status == "verified" for answer in faithful])
    let_through = percent([answer.status == "verified" for answer in unfaithful])
    if answers[0].pair.label in STATUSES:
        headline = {"right status": percent([answer.is_right for answer in answers])}
    else:
        headline = {"balanced accuracy": (passed + 100 - let_through) / 2}
    return headline | {
        "unsupported but verified": let_through,
        "supported but distorted": percent([answer.status == "distorted" for answer in faithful]),
        "precision of verified": percent(
            [one.pair.is_supported for one in answers if one.status == "verified"]
        ),
    }


def show(title: str, measured: dict[str, float]) -> None:
    """Print one line of figures."""
    print(f"{title:<26}", "   ".join(f"{name} {value:.1f}" for name, value in measured.items()), flush=True)
