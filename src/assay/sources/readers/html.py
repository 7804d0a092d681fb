"""Web pages: the article, its citations, and what the page says about itself."""

from urllib.parse import urljoin, urlsplit

from assay.sources.readers.html_text import html_pieces, parse_html
from assay.sources.readers.main_text import main_paragraphs
from assay.sources.readers.metadata import page_metadata
from assay.sources.readers.paragraphs import Paragraph, compose
from assay.sources.readers.refusal import Refusal
from assay.sources.readers.walls import wall_cause
from assay.sources.records import Source


def read_html(text: str) -> Source:
    """A whole page. One that is only a wall in front of the article is refused."""
    root = parse_html(text)
    details = page_metadata(root)
    pieces, notes = html_pieces(root)
    paragraphs = main_paragraphs(root, pieces)
    lines = [paragraph.text for paragraph in paragraphs]
    if cause := wall_cause(details["title"], lines or [piece.paragraph.text for piece in pieces]):
        raise Refusal(cause)
    if not lines and root.find(".//script") is not None:
        raise Refusal("needs_scripts")
    base = root.find(".//base[@href]")
    return compose(_rebased([*paragraphs, *notes], "" if base is None else base.get("href", "")), **details)


def read_html_fragment(text: str) -> Source:
    """Markup that someone selected, all of which is meant."""
    pieces, notes = html_pieces(parse_html(text))
    return compose([*(piece.paragraph for piece in pieces), *notes])


def _resolve(base: str, address: str) -> str:
    try:
        return address if urlsplit(address).scheme else urljoin(base, address)
    except ValueError:
        return ""


def _rebased(paragraphs: list[Paragraph], base: str) -> list[Paragraph]:
    """A `<base>` changes what relative links mean, and whoever follows them never sees it."""
    if not base:
        return paragraphs
    return [
        Paragraph([run._replace(target=run.target and _resolve(base, run.target)) for run in runs], kind)
        for runs, kind in paragraphs
    ]
