"""How long work reports its progress, without knowing who listens."""

from collections.abc import Callable

# What is being done, how much is done, and out of how much if that is known.
Progress = Callable[[str, int, int | None], None]


def no_progress(label: str, done: int, total: int | None) -> None:
    """Tell nobody."""
