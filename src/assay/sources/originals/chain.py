"""Following a citation to the original."""

from pathlib import Path

from assay.errors import SourceError, SourceNotFoundError
from assay.messages import Language
from assay.sources.originals.files import linked_file
from assay.sources.originals.trail import Trail
from assay.sources.readers.reading import read_file
from assay.sources.references import Reference
from assay.sources.search.web import Web


class Originals:
    """Follows one document's citations. `folder` is None unless that document is a local file."""

    def __init__(self, web: Web, language: Language, folder: Path | None = None) -> None:
        self._web = web
        self._language = language
        self._folder = folder

    def follow(self, reference: Reference, claim: str) -> Trail:
        """What a citation leads to."""
        try:
            if reference.url is None:
                raise SourceNotFoundError("fetching.bad_address", url=reference.text)
            if reference.url.lower().startswith("file:"):
                path = linked_file(reference.url, self._folder)
                return Trail(sources=(read_file(path, image_reader=self._web.image_reader),))
            return Trail(sources=(self._web.fetcher.fetch(reference.url),))
        except SourceError as error:
            return Trail(error=error)
