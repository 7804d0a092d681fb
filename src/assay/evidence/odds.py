"""The fitted part of the engine: from signals to probabilities. `benchmarks.fit` writes its weights."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True, kw_only=True)
class Regression:
    """A logistic regression, and the probability from which its answer is acted on."""

    intercept: float
    weights: Mapping[str, float]
    threshold: float

    def probability(self, signals: Mapping[str, float]) -> float:
        """The chance that the answer is yes."""
        score = self.intercept + sum(weight * signals[name] for name, weight in self.weights.items())
        return 1 / (1 + math.exp(-score))


@dataclass(frozen=True, kw_only=True)
class Odds:
    """Everything that was fitted."""

    supported: Regression
    refuted: Regression
    precision: Mapping[str, float]  # by reason: how often a rule's verdict was the right one


@cache
def fitted_odds() -> Odds:
    """The weights that ship."""
    fitted = json.loads((files(__package__) / "odds.json").read_text(encoding="utf-8"))
    return Odds(
        supported=Regression(**fitted["supported"]),
        refuted=Regression(**fitted["refuted"]),
        precision=fitted["precision"],
    )
