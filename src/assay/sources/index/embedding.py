"""Embedding passages, which is slow and so is done a few at a time."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from assay.config.progress import Progress
from assay.messages import LANGUAGES
from assay.sources.index.ranking import Place
from assay.sources.index.stored import StoredIndex

if TYPE_CHECKING:
    from assay.encoders.models import Embedder

_BATCH = 128


def packed_vectors(embedder: "Embedder", texts: Mapping[Place, str]) -> dict[Place, bytes]:
    """Each passage's embedding as it is stored."""
    vectors = embedder.embed(list(texts.values())).astype(np.float16)
    return dict(zip(texts, map(bytes, vectors), strict=True))


def embed_all(index: StoredIndex, embedder: "Embedder", progress: Progress, label: str) -> None:
    """Embed whatever is waiting. Each batch is kept, so an interrupted run loses little."""
    source = lru_cache(_BATCH)(index.source)
    waiting = sorted(
        place
        for language in LANGUAGES
        for place in index.unembedded(language, embedder.version, index.passage_count)
    )
    for start in range(0, len(waiting), _BATCH):
        batch = ((place, source(place.document)) for place in waiting[start : start + _BATCH])
        if texts := {place: found.text[place.start : place.end] for place, found in batch if found}:
            index.keep_vectors(embedder.version, packed_vectors(embedder, texts))
        progress(label, min(start + _BATCH, len(waiting)), len(waiting))
