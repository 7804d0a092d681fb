"""Finding the paper that a press release or a news story reports."""

import re

from assay.sources.records import Source
from assay.sources.search.identifiers import doi_in_address, find_dois

_ANNOUNCES_RESEARCH = re.compile(
    r"\b(?:press|news|media) release\b|\bjournal reference\b|\bfor immediate release\b"
    r"|\b(?:new|the) (?:study|paper|research|trial|findings)\b|\bpublished (?:\w+ ){0,3}in\b"
    r"|보도\s?자료|연구[팀진]|연구\s?결과|논문|게재",
    re.IGNORECASE,
)
_MOST_PAPERS = 3  # a page that names more is a review or an encyclopedia, with no one paper behind it


def reported_dois(page: Source) -> list[str]:
    """The DOIs of the papers that a page may be announcing."""
    if page.kind in ("journal", "preprint", "reference") or not _ANNOUNCES_RESEARCH.search(page.text):
        return []
    linked = [doi_in_address(link.target) for link in page.links]
    dois = list(dict.fromkeys(filter(None, [*linked, *find_dois(f"{page.doi or ''} {page.text}")])))
    return dois if len(dois) <= _MOST_PAPERS else []
