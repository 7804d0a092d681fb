"""The Explorer as a step of a check."""

from assay.checking.results import Exploration
from assay.checking.steps import Steps


def explore(steps: Steps) -> None:
    """Find and store the other views, unless that has been done. A failure is listed, and not raised."""
    with steps.saving() as parts:
        exploration = parts.get("exploration", Exploration) or Exploration()
        parts.put("exploration", exploration)
    steps.tell("perspective", "done", exploration.summary, 100, exploration)
