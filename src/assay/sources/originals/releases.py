"""Finding the paper that a press release or a news story reports."""

import re
from contextlib import suppress
from urllib.parse import urljoin, urlsplit

from assay.sources.records import Link, Source
from assay.sources.search.identifiers import doi_in_address, find_dois

_ANNOUNCES_RESEARCH = re.compile(
    r"\b(?:press|news|media) release\b|\bjournal reference\b|\bfor immediate release\b"
    r"|\b(?:new|the) (?:study|paper|research|trial|findings)\b|\bpublished (?:\w+ ){0,3}in\b"
    r"|보도\s?자료|연구[팀진]|연구\s?결과|논문|게재",
    re.IGNORECASE,
)
_NAMES_A_PAPER = re.compile(
    r"\b(?:study|paper|preprint|findings|journal|full text)\b|논문|학술지|저널|원문", re.IGNORECASE
)
_LEADS_TO_A_PAPER = re.compile(
    r"(?:\b(?:published|appears?|reported)(?: \w+){0,3} in(?: the)?(?: journal)?|\b(?:journal|paper|study):?"
    r"|논문|학술지|저널|원문)\W{0,4}$",
    re.IGNORECASE,
)
_LEAD_CHARACTERS = 60
_MOST_PAPERS = 3  # a page that names more is a review or an encyclopedia, with no one paper behind it


def reported_dois(page: Source) -> list[str]:
    """The DOIs of the papers that a page may be announcing."""
    if not _announces_research(page):
        return []
    linked = [doi_in_address(link.target) for link in page.links]
    dois = list(dict.fromkeys(filter(None, [*linked, *find_dois(f"{page.doi or ''} {page.text}")])))
    return dois if len(dois) <= _MOST_PAPERS else []


def paper_links(page: Source) -> list[str]:
    """The addresses that a page offers as its paper, for when it gives no DOI."""
    if not _announces_research(page):
        return []
    addresses = []
    for link in page.links:
        with suppress(ValueError):
            address = urljoin(page.url or "", link.target).partition("#")[0]
            if _is_offered_as_paper(page, link) and urlsplit(address).path.strip("/") and address != page.url:
                addresses.append(address)
    distinct = list(dict.fromkeys(addresses))
    return distinct if len(distinct) <= _MOST_PAPERS else []


def _announces_research(page: Source) -> bool:
    return page.kind not in ("journal", "preprint", "reference") and bool(
        _ANNOUNCES_RESEARCH.search(page.text)
    )


def _is_offered_as_paper(page: Source, link: Link) -> bool:
    lead = page.text[max(0, link.start - _LEAD_CHARACTERS) : link.start]
    return bool(_NAMES_A_PAPER.search(page.text[link.start : link.end]) or _LEADS_TO_A_PAPER.search(lead))
