"""How alike two topics are."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from assay.encoders.loading import Encoders


def topic_similarities(encoders: "Encoders", title: str, others: Sequence[str]) -> list[float]:
    """From 0 to 1, for each of the others."""
    vectors = encoders.embedder.embed([title, *others])
    return [float(it) for it in vectors[1:] @ vectors[0]]
