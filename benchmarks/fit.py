"""Fit the engine's odds, print their cross-validated figures, and write `evidence/odds.json`.

python -m benchmarks.fit [--shared FOLDER]
"""

import argparse
import json
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

import assay.evidence
from assay.evidence.deciding import decide
from assay.evidence.examination import Examination
from assay.evidence.odds import Odds, Regression
from assay.evidence.signals import WIDEST_SPREAD, with_interactions
from assay.evidence.verdicts import STATUS_OF
from assay.runtime import Runtime
from assay.sources.records import source_from_text
from benchmarks.scores import STATUSES, Answer, scores, show
from benchmarks.sets import Pair, pairs_of

# averitec's licence is non-commercial, and the held-out sets are kept for measuring.
FITTED_ON = ("wice", "checkcovid", "klue-nli", "cases", "tuning", "documents_tuning")
FOLDS = 5
SHUFFLES = 6  # one split alone moves a figure by up to two points
# Invented cases count for less than rows that people labelled.
WEIGHT_OF_A_CASE, WEIGHT_OF_ITS_COPY = 0.5, 0.3
VERIFIED_FROM = 0.5
DISTORTED_FROM = 0.6
REFUTED_BY = (
    "contradicts",
    "contradicts_alone",
    "entails",
    "share_lacking_nearby",
    "negation_differs",
    "direction_differs",
    "spread",
)
# A rule that has fired only a few times is taken to be right about three times in four.
PRIOR_RIGHT, PRIOR_TRIES = 3, 4


@dataclass(frozen=True)
class Row:
    name: str
    pair: Pair
    examination: Examination
    weight: float

    @property
    def is_left_to_the_odds(self) -> bool:
        return not (self.examination.exact or self.examination.judged or self.examination.absent)


def examine_all(runtime: Runtime, shared: Path) -> list[Row]:
    def examine(named: tuple[str, Pair]) -> Row | None:
        found = runtime.engine.examine(named[1].claim, [source_from_text(named[1].source_text)])
        return found and Row(*named, found, WEIGHT_OF_A_CASE if named[1].label in STATUSES else 1)

    pairs = [(name, pair) for name in FITTED_ON for pair in pairs_of(name, shared)]
    with ThreadPoolExecutor(runtime.encoders.threads) as pool:
        return [row for row in pool.map(examine, pairs) if row]


def regress(
    rows: Sequence[Row], names: Sequence[str], answer: Callable[[Pair], bool], threshold: float
) -> Regression:
    signals = np.array(
        [[row.examination.support.signals[name] for name in names] for row in rows], dtype=float
    )
    mean, spread = signals.mean(axis=0), signals.std(axis=0) + 1e-6
    model = LogisticRegression(C=0.3, max_iter=1000)
    model.fit((signals - mean) / spread, [answer(row.pair) for row in rows], [row.weight for row in rows])
    weights = model.coef_[0] / spread
    return Regression(
        intercept=round(float(model.intercept_[0] - weights @ mean), 4),
        weights={name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)},
        threshold=threshold,
    )


def rule_precision(rows: Sequence[Row]) -> dict[str, float]:
    outcomes = defaultdict(list)
    for row in rows:
        for found in [*row.examination.exact, *row.examination.judged][:1]:
            status = STATUS_OF[found.reason]
            label = row.pair.label
            outcomes[found.reason].append(label == status if label in STATUSES else not row.pair.is_supported)
    return {
        reason: round((sum(rights) + PRIOR_RIGHT) / (len(rights) + PRIOR_TRIES), 2)
        for reason, rights in sorted(outcomes.items())
    }


def in_a_long_source(row: Row) -> Row:
    """A case as if its passage stood in a long page.

    wice has the longest sources, and its claims are intricate. Alone, it would teach the odds to doubt a
    plain claim for no better reason than that its source is long.
    """
    support = row.examination.support
    signals = with_interactions(support.signals | {"is_long": True, "spread": math.log(WIDEST_SPREAD)})
    examination = replace(row.examination, support=replace(support, signals=signals))
    return replace(row, examination=examination, weight=WEIGHT_OF_ITS_COPY)


def fit(rows: Sequence[Row]) -> Odds:
    open_rows = [row for row in rows if row.is_left_to_the_odds]
    short = [row for row in open_rows if not row.examination.support.signals["is_long"]]
    open_rows += [in_a_long_source(row) for row in short if row.pair.label in STATUSES]
    every_signal = list(rows[0].examination.support.signals)
    return Odds(
        supported=regress(open_rows, every_signal, lambda pair: pair.is_supported, VERIFIED_FROM),
        refuted=regress(open_rows, REFUTED_BY, lambda pair: pair.is_refuted, DISTORTED_FROM),
        precision=rule_precision(rows),
    )


def cross_validate(rows: Sequence[Row]) -> dict[str, list[Answer]]:
    """Each row's verdict under odds fitted without it, or any row that shares its source."""
    answers = defaultdict(list)
    sources = [row.pair.source_text for row in rows]
    shuffles = (GroupKFold(FOLDS, shuffle=True, random_state=seed) for seed in range(SHUFFLES))
    for kept, left_out in (split for folds in shuffles for split in folds.split(rows, groups=sources)):
        odds = fit([rows[index] for index in kept])
        for row in (rows[index] for index in left_out):
            decision = decide(row.examination, odds)
            reasons = [found.reason for found in decision.discrepancies]
            answers[row.name].append(Answer(pair=row.pair, status=decision.status, reasons=reasons))
    return answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    with Runtime(offline=True) as runtime:
        rows = examine_all(runtime, parser.parse_args().shared)
    answers = cross_validate(rows)
    for name in FITTED_ON:
        show(f"{name}, cross-validated", scores(name, answers[name]))
    target = Path(assay.evidence.__file__).with_name("odds.json")
    target.write_text(json.dumps(asdict(fit(rows)), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
