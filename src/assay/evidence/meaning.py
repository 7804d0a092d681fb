"""Nearness in meaning, which holds across languages."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from assay.encoders.loading import Encoders


class Meaning:
    """The embedder, remembering its answers for one claim."""

    def __init__(self, encoders: Encoders) -> None:
        self._encoders = encoders
        self._vectors: dict[str, NDArray[np.float32]] = {}

    def similarities(self, text: str, others: Sequence[str]) -> list[float]:
        """How near each of `others` is to a text, up to 1."""
        if new := [one for one in dict.fromkeys([text, *others]) if one not in self._vectors]:
            self._vectors.update(zip(new, self._encoders.embedder.embed(new), strict=True))
        return [float(self._vectors[other] @ self._vectors[text]) for other in others]

    def likeliest(self, text: str, others: Sequence[str], count: int) -> list[int]:
        """The places of the `count` others that are most worth comparing, at a small part of the cost."""
        return self._encoders.embedder.shortlist(text, others, count)
