"""doi.org, which knows the DOIs of every agency."""

import json

from pydantic import TypeAdapter

from assay.sources.fetching.downloads import Download
from assay.sources.search.client import Client, Outside, RefusalError, Terms
from assay.sources.search.identifiers import doi_path
from assay.sources.search.pacing import Pace

NAME = "doi.org"

_AGENCY: TypeAdapter[str | None] = TypeAdapter(str | None)


class DoiRegistry:
    """Says whether a DOI exists, and where it leads."""

    def __init__(self, outside: Outside) -> None:
        self._base = outside.settings.doi_url
        self._client = Client(outside, Terms(name=NAME, pace=Pace(interval=0.2, at_once=3)))

    def is_registered(self, doi: str) -> bool:
        """Whether any agency has this DOI."""
        return bool(self._client.ask(f"{self._base}/ra/{doi_path(doi)}", {}, _parse, _AGENCY))

    def address(self, doi: str) -> str:
        """The address that redirects to the publisher's page."""
        return f"{self._base}/{doi_path(doi)}"


def _parse(answer: Download) -> str | None:
    entry = json.loads(answer.body)[0]
    if "RA" in entry:
        return str(entry["RA"])
    if entry["status"] in ("DOI does not exist", "Invalid DOI"):
        return None
    raise RefusalError(str(entry["status"]), status=400)
