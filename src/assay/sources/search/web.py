"""Everything outside this machine, for one run."""

from urllib.parse import urlsplit

from assay.config.records import Problem
from assay.config.search import SearchSettings
from assay.config.settings import Settings, load
from assay.messages import Language, say
from assay.sources.fetching.fetcher import Fetcher
from assay.sources.fetching.network import Network
from assay.sources.readers.reading import ImageReader, read_bytes
from assay.store.database import Database


class Web:
    """Fetches and searches, from any thread, and remembers what went wrong."""

    def __init__(
        self,
        settings: Settings,
        database: Database | None,
        *,
        offline: bool = False,
        web_search: bool | None = None,
        image_reader: ImageReader | None = None,
    ) -> None:
        search = load(SearchSettings)
        self.image_reader = image_reader
        self._network = Network([urlsplit(search.crossref_url).hostname or ""])
        self.fetcher = Fetcher(
            self._network,
            lambda data, url, kind: read_bytes(data, url=url, content_type=kind, image_reader=image_reader),
            seconds=search.fetch_seconds,
            allow_private=settings.allow_private_urls,
            offline=offline,
        )

    def problems(self, language: Language) -> list[Problem]:
        """What the run's result should mention, each thing once."""
        if self._network.is_missing:
            return [Problem(code="no_network", subject=None, message=say("fetching.no_network", language))]
        return []
