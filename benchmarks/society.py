"""The lab's society: `python -m benchmarks.society [year] [scaling] [topics]`."""

import argparse
import sys
import time
import tomllib
from pathlib import Path

from assay.config.settings import Settings
from assay.encoders.loading import Encoders
from assay.lab import rules
from assay.lab.society.similarity import topic_similarities
from assay.lab.society.simulation.results import Simulation
from assay.lab.society.simulation.running import scratch_database, simulate

TOPICS = Path(__file__).parent / "cases" / "topics.toml"
MOST_SLOWDOWN = 12  # for ten times the citizens


def timed(citizens: int, days: int, seed: int) -> tuple[Simulation, float]:
    """A simulation, and its seconds of CPU."""
    with scratch_database() as database:
        started = time.process_time()
        result = simulate(database, citizens=citizens, days=days, seed=seed)
        return result, time.process_time() - started


def year(options: argparse.Namespace) -> bool:
    """Whether everything happens through play, and care pays."""
    result, seconds = timed(options.citizens, options.days, options.seed)
    print(f"{seconds:.1f} s of CPU", result.model_dump_json())
    counts = result.states_reached | result.grades | result.badges | result.dramas
    if missing := [name for name, count in counts.items() if not count]:
        print("never reached:", ", ".join(missing))
    pays = (result.careful_pay or 0) > (result.careless_pay or 0)
    return not missing and pays and result.ledger_balanced and not result.escrow_stranded


def scaling(options: argparse.Namespace) -> bool:
    """What ten times the citizens cost."""
    small, large = (timed(options.citizens * times, options.days, options.seed)[1] for times in (1, 10))
    print(
        f"{options.citizens} citizens: {small:.1f} s; ten times as many: {large:.1f} s ({large / small:.1f}x)"
    )
    return large / small <= MOST_SLOWDOWN


def topics(options: argparse.Namespace) -> bool:
    """How many rewordings are refused, and how many other questions in the same field."""
    encoders = Encoders(Settings())
    for split, kinds in tomllib.loads(TOPICS.read_text(encoding="utf-8")).items():
        for kind, pairs in kinds.items():
            blocked = sum(topic_similarities(encoders, a, [b])[0] >= rules.SAME_TOPIC for a, b in pairs)
            print(f"{split}, {kind}: {blocked} of {len(pairs)} refused")
    return True


def main() -> None:
    """Exits with 1 if a target is missed."""
    parts = {part.__name__: part for part in (year, scaling, topics)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(parts))
    parser.add_argument("--citizens", type=int, default=200)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    met = [parts[name](options) for name in options.parts or parts]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
