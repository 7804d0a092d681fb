"""What ten slow cited pages cost, against one: `python -m benchmarks.fetching`.

Each figure is a whole check, timed with pages that answer at once and again with pages that wait. The
difference is what fetching cost.
"""

import argparse
import os
import tempfile
import time
from statistics import median

from assay.checking.pipeline import run_check
from assay.checking.steps import Steps, start_check
from assay.checking.storage import Options
from assay.runtime import Runtime
from assay.store.tables.owners import LOCAL_OWNER
from tests.support.services import Services
from tests.support.web_server import Request, WebServer, article

TOWNS = ("Alder", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Oak", "Pine")


def fact(town: str) -> str:
    """An invented sentence that can be checked."""
    return f"The library in {town} lent {1_200 + 37 * TOWNS.index(town)} books in March 2025."


def page(request: Request) -> str:
    """A town's report, after the wait that its address asks for."""
    time.sleep(float(request.query["wait"]))
    town = request.path.removeprefix("/")
    return article(f"{town} library report", fact(town), "The reading room will be painted in the autumn.")


def time_check(runtime: Runtime, site: WebServer, pages: int, wait: float) -> float:
    """The seconds that a text citing this many pages takes to check."""
    text = "\n\n".join(f"{fact(town)} [Report]({site.url}/{town}?wait={wait})" for town in TOWNS[:pages])
    started = time.perf_counter()
    check = start_check(runtime, LOCAL_OWNER, text, Options(all_claims=True))
    result = run_check(Steps(runtime, LOCAL_OWNER, check))
    seconds = time.perf_counter() - started
    if result.coverage.settled != pages:
        raise SystemExit(f"only {result.coverage.settled} of {pages} claims were settled")
    return seconds


def main() -> None:
    """Print the median times."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wait", type=float, default=1, help="seconds that each page takes to answer")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, WebServer() as site, Services() as services:
        os.environ.update(
            services.environment(), ASSAY_HOME=home, ASSAY_ALLOW_PRIVATE_URLS="1", ASSAY_WEB="0"
        )
        site.add("/*", page)
        with Runtime() as runtime:
            time_check(runtime, site, len(TOWNS), 0)  # loads the encoders, and fills their cache
            for pages in (1, len(TOWNS)):
                instant, slow = (
                    median(time_check(runtime, site, pages, wait) for _ in range(arguments.rounds))
                    for wait in (0, arguments.wait)
                )
                print(f"{pages:2d} cited: {instant:.2f} s, or {slow:.2f} s when slow (+{slow - instant:.2f})")


if __name__ == "__main__":
    main()
