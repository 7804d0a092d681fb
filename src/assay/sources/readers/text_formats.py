"""Telling HTML, Markdown, delimited tables and plain text apart."""

import re

from assay.sources.readers.delimited import read_delimited
from assay.sources.readers.plain_text import read_plain_text
from assay.sources.records import Source

_SAMPLE_CHARACTERS = 200_000
_PAGE = re.compile(r"<(?:!doctype\s+html|html|head|body|frameset|title|meta)[\s>]", re.IGNORECASE)
_ELEMENT = re.compile(r"</(?:p|div|a|h[1-6]|li|td|article|span|b|i|em|strong)>|<(?:p|br ?/?)>", re.IGNORECASE)
_SURELY_MARKDOWN = re.compile(
    r"\]\([^\s)]{1,2000}[ )]|^ {0,3}\[\^?[^\]\n]{1,80}\]: |^```|^[ |:]*---[ |:-]*\|[ |:-]*\r?$|\A---\s+\w+:",
    re.MULTILINE,
)
_MAYBE_MARKDOWN = re.compile(r"^#{1,6} \S|\*\*\w|^> |<https?://", re.MULTILINE)


def read_characters(text: str, hint: str = "") -> Source:
    """Decoded text, by what it holds. `hint` is a suffix or a media type, and settles only doubts."""
    sample = text[:_SAMPLE_CHARACTERS].lstrip("\ufeff \t\r\n")
    is_markdown = hint in (".md", ".markdown", "text/markdown")
    opens_with_tag = sample.startswith("<")
    is_labelled_html = hint in (".html", ".htm", "text/html")
    if (opens_with_tag or is_labelled_html) and _PAGE.search(sample):
        from assay.sources.readers.html import read_html

        return read_html(text)
    if hint in (".csv", ".tsv", "text/csv", "text/tab-separated-values"):
        return read_delimited(text)
    if not is_markdown and not _SURELY_MARKDOWN.search(sample) and _ELEMENT.search(sample):
        from assay.sources.readers.html import read_html, read_html_fragment

        if is_labelled_html:
            return read_html(text)
        if opens_with_tag or "<a href" in sample:
            return read_html_fragment(text)
    if is_markdown or _SURELY_MARKDOWN.search(sample) or (hint != ".txt" and _MAYBE_MARKDOWN.search(sample)):
        from assay.sources.readers.markdown import read_markdown

        return read_markdown(text)
    return read_plain_text(text)
