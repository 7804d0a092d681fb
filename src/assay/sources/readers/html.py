"""Web pages: the article, its citations, and what the page says about itself."""

import re
from urllib.parse import urljoin, urlsplit

from lxml.html import HtmlElement

from assay.sources.readers.decoding import decode
from assay.sources.readers.html_text import html_pieces, parse_html
from assay.sources.readers.main_text import main_paragraphs
from assay.sources.readers.metadata import page_metadata
from assay.sources.readers.paragraphs import Paragraph, compose, tidy
from assay.sources.readers.refusal import Refusal
from assay.sources.readers.walls import wall_cause
from assay.sources.records import Source

_FRAME_TAG = re.compile(rb"<i?frame\b", re.IGNORECASE)
_CONTENT_FRAME = re.compile(r"main|content|body|article|post|view", re.IGNORECASE)
_SIDE_FRAME = re.compile(
    r"googletagmanager|doubleclick|captcha|challenge|youtube|vimeo|\bads?\b", re.IGNORECASE
)
_MAX_SHELL_CHARACTERS = 200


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


def content_frame(data: bytes, url: str, content_type: str | None = None) -> str | None:
    """The address of the frame that holds the article, if this page is only a shell around it."""
    text = decode(data, content_type) if _FRAME_TAG.search(data) else None
    if text is None:
        return None
    root = parse_html(text)
    frames = [frame for frame in root.iter("iframe", "frame") if _may_hold_article(frame)]
    for fallback in list(root.iter("noframes", "noscript")):
        fallback.drop_tree()
    own_text = sum(len(piece.paragraph.text) for piece in html_pieces(root)[0])
    if own_text > _MAX_SHELL_CHARACTERS:
        frames = [frame for frame in frames if frame.get("id") == "mainFrame"]
    frames.sort(key=lambda frame: not _CONTENT_FRAME.search(f"{frame.get('id')} {frame.get('name')}"))
    addresses = (_resolve(url, tidy(frame.get("src", ""))) for frame in frames)
    return next(
        (found for found in addresses if found != url and found.startswith(("http:", "https:"))), None
    )


def _may_hold_article(frame: HtmlElement) -> bool:
    is_hidden = frame.get("width") in ("0", "1") or "display:none" in frame.get("style", "").replace(" ", "")
    return bool(frame.get("src")) and not is_hidden and not _SIDE_FRAME.search(frame.get("src", ""))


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
