"""What a passage contributes to a broad question: a result, a cost, an objection, a plan or a limit."""

from functools import lru_cache

from assay.lab.research.cues import shows
from assay.language.directions import find_directions
from assay.language.quantities import Quantity, find_quantities


def figures_in(text: str) -> list[Quantity]:
    """The quantities that are written in digits."""
    return [found for found in find_quantities(text) if any(map(str.isdigit, found.span.of(text)))]


def is_measured_change(text: str) -> bool:
    """Whether a passage says by how much something rose or fell."""
    figures = figures_in(text)
    return any(it.role in ("start", "change") for it in figures) or (
        bool(find_directions(text)) and any(it.kind in ("percent", "points", "multiple") for it in figures)
    )


@lru_cache(maxsize=256)
def side_of(text: str) -> str | None:
    """The side of its subject that a passage shows most."""
    figures = figures_in(text)
    is_verdict = shows("verdict", text)
    is_breakdown = sum(it.kind == "percent" for it in figures) >= 3
    tests = {
        "limits": shows("limits", text) and not figures,
        "plans": shows("plans", text) and not is_verdict,
        "costs": shows("costs", text) and any(it.kind == "money" for it in figures),
        "opinion": shows("opinion", text) and bool(figures),
        "problems": shows("problems", text) and not is_verdict,
        "results": is_verdict or is_breakdown or is_measured_change(text) or shows("results", text),
    }
    return next((side for side, holds in tests.items() if holds), None)
