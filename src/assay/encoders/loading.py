"""The encoders that the settings name, fetched, built and loaded as they are first needed."""

import os
from concurrent.futures import ThreadPoolExecutor

from assay.config.encoders import EncoderSettings, Precision
from assay.config.progress import Progress, no_progress
from assay.config.settings import Settings, load
from assay.encoders.models import Embedder, Entailment, Lazy
from assay.encoders.preparing import prepare
from assay.messages import Language
from assay.store.database import Database

_MOST_THREADS = 8  # unless more are asked for: each needs its own working memory


class Encoders:
    """Both models, which threads may share. With a database, their outputs are cached by content."""

    def __init__(
        self,
        settings: Settings,
        database: Database | None = None,
        progress: Progress = no_progress,
        language: Language = "en",  # of the progress labels
        precision: Precision | None = None,  # None reads the setting
    ) -> None:
        self.threads = settings.threads or min(_usable_cores(), _MOST_THREADS)
        workers = ThreadPoolExecutor(self.threads, thread_name_prefix="encoder")
        how = (precision or load(EncoderSettings).precision, settings.cache_dir, progress, language)
        self._entailment = Lazy(
            lambda: Entailment(*prepare("entailment", settings.entailment_model, *how), workers, database)
        )
        self._embedder = Lazy(
            lambda: Embedder(*prepare("embedding", settings.embedding_model, *how), workers, database)
        )

    @property
    def entailment(self) -> Entailment:
        """The entailment classifier."""
        return self._entailment()

    @property
    def embedder(self) -> Embedder:
        """The embedding model."""
        return self._embedder()

    def prepare(self) -> None:
        """Fetch and build both models, if that has not been done, without loading them."""
        self._entailment()
        self._embedder()


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
