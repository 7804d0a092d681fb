"""Settings for fetching and for the search services."""

from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, SecretStr

from assay.config.settings import EnvironmentSettings


def _base_address(value: str) -> str:
    parts = urlsplit(value.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("it must be an address that starts with http:// or https://")
    return value.strip().rstrip("/")


def _header_text(value: str) -> str:
    if not (value.strip().isascii() and value.strip().isprintable()):
        raise ValueError("it must be one line of ASCII characters")
    return value.strip()


BaseAddress = Annotated[str, AfterValidator(_base_address)]
Key = Annotated[SecretStr, AfterValidator(lambda key: SecretStr(_header_text(key.get_secret_value())))]


class SearchSettings(EnvironmentSettings):
    """Which services are asked, where they are, and how long they may take."""

    web: bool | None = None  # general web search by ddgs; None leaves it to the remembered choice
    contact: Annotated[str, AfterValidator(_header_text)] | None = None  # the operator's email address
    fetch_seconds: float = Field(default=30, gt=0, le=3600)  # for one page, with its redirects and frames
    search_seconds: float = Field(default=10, gt=0, le=3600)  # for one request, with its wait and retry

    wikipedia_url: BaseAddress = "https://{language}.wikipedia.org"
    crossref_url: BaseAddress = "https://api.crossref.org"
    doi_url: BaseAddress = "https://doi.org"
    openalex_url: BaseAddress = "https://api.openalex.org"
    openalex_key: Key | None = None
    europe_pmc_url: BaseAddress = "https://www.ebi.ac.uk/europepmc/webservices/rest"
    arxiv_url: BaseAddress = "https://export.arxiv.org"
    wayback_url: BaseAddress = "https://archive.org"
    wayback_pages_url: BaseAddress = "https://web.archive.org"
    searxng_url: BaseAddress | None = None
    brave_url: BaseAddress = "https://api.search.brave.com"
    brave_key: Key | None = None
    fact_check_url: BaseAddress = "https://factchecktools.googleapis.com"
    fact_check_key: Key | None = None
