"""A model's table of word vectors, which stays on disk, and what can be told from it alone."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from assay.encoders.built import WORDS_FILE


class WordTable:
    """Two thirds of a multilingual model's weights, of which a text needs a few rows."""

    def __init__(self, folder: Path, width: int) -> None:
        self._path = folder / WORDS_FILE
        self._width = width

    def vectors(self, ids: Sequence[int]) -> NDArray[np.float32]:
        """A row for each token."""
        # Read rather than mapped: a map draws in each row's neighbours, and soon the whole table.
        rows = np.empty((len(ids), self._width), dtype=np.float16)
        with self._path.open("rb", buffering=0) as file:
            for row, word in zip(rows, ids, strict=True):
                file.seek(word * row.nbytes)
                file.readinto(row.data)
        return rows.astype(np.float32)

    def overlap(self, query: Sequence[int], texts: Sequence[Sequence[int]]) -> NDArray[np.float32]:
        """For each text, how much nearer than the usual text its tokens come to those of the query.

        A word and its translation lie close together in the table, so this works across languages.
        """
        vocabulary, places = np.unique(np.concatenate(texts), return_inverse=True)
        asked, known = self.vectors(query), self.vectors(vocabulary.tolist())
        # The vectors of particles and articles are short, so length serves as weight.
        weights = np.linalg.norm(asked, axis=1)
        cosines = _unit(known) @ _unit(asked).T
        ends = np.cumsum([len(text) for text in texts])
        nearest = np.array([cosines[own].max(axis=0) for own in np.split(places, ends[:-1])])
        excess = np.maximum(nearest - np.median(nearest, axis=0), 0)
        return np.asarray(np.square(excess) @ weights, dtype=np.float32)


def _unit(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    lengths = np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), np.finfo(np.float32).tiny)
    return np.asarray(rows / lengths, dtype=np.float32)
