"""DOIs and the other names of papers, in text and in addresses."""

import re
from urllib.parse import quote, unquote

ARXIV_PREFIX = "10.48550/arxiv."

_DOI = re.compile(r"(?<![\w.])10\.\d{4,9}/[^\s\"“”가-힣]{1,200}")
_RESOLVER = re.compile(r"https?://(?:dx\.|www\.)?doi\.org/", re.IGNORECASE)
_VIEW_OF_PAPER = re.compile(r"(?:v\d+)?(?:[/.](?:full|abstract|pdf|epdf|html|meta|full-text))+$")
_ARXIV = re.compile(
    r"(?:\barxiv\.org/(?:abs|pdf|html)/|\barxiv:\s?)(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})",
    re.IGNORECASE,
)
_PUBMED = re.compile(
    r"https?://(?:pubmed\.ncbi\.nlm\.nih\.gov/(\d+)|(?:www|pmc)\.ncbi\.nlm\.nih\.gov/(?:pmc/)?articles/(PMC\d+))"
)
_CLOSERS = {")": "(", "]": "[", ">": "<", "}": "{"}


def find_dois(text: str) -> list[str]:
    """The distinct DOIs in a text, in lower case. An arXiv number counts as its DOI."""
    dois = [_trimmed(found) for found in _DOI.findall(text)]
    dois += [ARXIV_PREFIX + number for number in _ARXIV.findall(text)]
    return list(dict.fromkeys(doi.lower() for doi in dois))


def first_doi(text: str | None) -> str | None:
    """The DOI in a field that may have a prefix or be an address."""
    return next(iter(find_dois(text or "")), None)


def is_doi_address(url: str) -> bool:
    """Whether an address is only a DOI, written as a link."""
    return bool(_RESOLVER.match(url))


def doi_in_address(url: str) -> str | None:
    """The DOI that a link to doi.org, arXiv or a publisher holds."""
    doi = first_doi(unquote(re.split(r"[?#]", url)[0]))
    return doi if doi is None or is_doi_address(url) else _VIEW_OF_PAPER.sub("", doi)


def pubmed_id(url: str) -> str | None:
    """The PMID or PMCID in a link to PubMed."""
    found = _PUBMED.match(url)
    return (found[1] or found[2]) if found else None


def doi_path(doi: str) -> str:
    """A DOI as part of an address. Its dots cannot climb out of that part."""
    return quote(doi, safe="/").replace("/.", "%2F.")


def _trimmed(doi: str) -> str:
    """Without the sentence's punctuation. Brackets that open inside the DOI are its own."""
    while doi[-1] in ".,;:!?'’」』）。*" or (
        doi[-1] in _CLOSERS and doi.count(doi[-1]) > doi.count(_CLOSERS[doi[-1]])
    ):
        doi = doi[:-1]
    return doi
