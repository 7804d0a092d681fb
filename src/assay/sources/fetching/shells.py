"""Pages that only lead to the article: by a frame, or by a refresh."""

import re
from dataclasses import dataclass

import lxml.etree
import lxml.html

_MIGHT_LEAD_ON = re.compile(rb"<i?frame\b|http-equiv\s*=\s*[\"']?refresh", re.IGNORECASE)
_STARTS_AS_HTML = re.compile(rb"(?:\xef\xbb\xbf)?\s*<")
_REFRESH = re.compile(r"\s*(\d{1,6})[\d.]*\s*[;,]\s*(?:url\s*=\s*)?[\"']?([^\"']+)", re.IGNORECASE)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_LONGEST_REFRESH_SECONDS = 10  # a later one reloads the news or ends a login
_LARGEST_SHELL_BYTES = 500_000


@dataclass(frozen=True, kw_only=True)
class Shell:
    """Where a page leads, as it wrote the addresses."""

    refresh: str | None = None
    frames: tuple[str, ...] = ()
    characters: int = 0  # of its own visible text


def inspect_shell(body: bytes) -> Shell:
    """The frames and refresh of a page. Anything but HTML has none."""
    if len(body) > _LARGEST_SHELL_BYTES or not (_STARTS_AS_HTML.match(body) and _MIGHT_LEAD_ON.search(body)):
        return Shell()
    try:
        page = lxml.html.document_fromstring(body)
    except (lxml.etree.LxmlError, ValueError):
        return Shell()
    refreshes = [
        match[2]
        for meta in page.iter("meta")
        if meta.get("http-equiv", "").lower() == "refresh"
        and (match := _REFRESH.match(meta.get("content", "")))
        and int(match[1]) <= _LONGEST_REFRESH_SECONDS
    ]
    lxml.etree.strip_elements(page, "script", "style", "noscript", "noframes", "title", with_tail=False)
    frames = [
        frame.get("src", "")
        for frame in page.iter("frame", "iframe")
        if frame.get("src")
        and not {frame.get("width"), frame.get("height")} & {"0", "1"}
        and not _HIDDEN.search(frame.get("style", ""))
    ]
    return Shell(
        refresh=next(iter(refreshes), None),
        frames=tuple(dict.fromkeys(frames)),
        characters=len(" ".join(page.text_content().split())),
    )
