"""Whether `confidence` means what it says."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.scores import Answer, percent

BINS = 10
FEWEST_TO_PLOT = 10


class Bin(NamedTuple):
    stated: float
    observed: float
    size: int


def bins(answers: Sequence[Answer]) -> list[Bin]:
    """Answers of like confidence: what they stated on average, and how often they were right."""
    groups = defaultdict(list)
    for answer in answers:
        groups[min(int((answer.confidence or 0) * BINS), BINS - 1)].append(answer)
    return [
        Bin(fmean(one.confidence or 0 for one in group), fmean(one.is_right for one in group), len(group))
        for _, group in sorted(groups.items())
    ]


def summary(answers: Sequence[Answer]) -> dict[str, float]:
    """The mean gap between stated and observed, in points, and how often `verified` was right."""
    gap = sum(abs(one.stated - one.observed) * one.size for one in bins(answers)) / len(answers)
    verified = [answer.is_right for answer in answers if answer.status == "verified"]
    return {"expected error": 100 * gap, "precision of verified": percent(verified), "verdicts": len(answers)}


def plot(answers: Sequence[Answer], path: Path) -> None:
    """Draw the reliability diagram."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5.2, 4.4), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], ":", color="grey", label="perfect")
    verified = [answer for answer in answers if answer.status == "verified"]
    for label, group in (("every verdict", answers), ("verified", verified)):
        shown = [one for one in bins(group) if one.size >= FEWEST_TO_PLOT]
        axes.plot([one.stated for one in shown], [one.observed for one in shown], "o-", label=label)
    axes.set(xlabel="stated confidence", ylabel="share that was right", xlim=(0.3, 1), ylim=(0.3, 1))
    axes.legend(loc="upper left", frameon=False)
    figure.savefig(path, dpi=110)
