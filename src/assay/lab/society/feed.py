"""The plaza as an Atom feed. Every text in it is plain text."""

import re
from collections.abc import Sequence
from datetime import datetime
from xml.etree.ElementTree import Element, SubElement, tostring

from assay.lab.society.plaza import PlazaEpisode, PlazaReport
from assay.messages import Language, say

MEDIA_TYPE = "application/atom+xml"

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_atom(
    posts: Sequence[PlazaReport | PlazaEpisode], site: str, own_url: str, language: Language, now: datetime
) -> bytes:
    """`site` is the address of the pages, and `own_url` the feed's."""
    feed = Element("feed", {"xmlns": "http://www.w3.org/2005/Atom", "xml:lang": language})
    updated = max((post.posted_at for post in posts), default=now)
    _add(feed, id=own_url, title=say("episodes.feed_title", language), updated=updated.isoformat())
    _add(SubElement(feed, "author"), name="Assay")
    SubElement(feed, "link", rel="self", type=MEDIA_TYPE, href=own_url)
    SubElement(feed, "link", rel="alternate", href=f"{site}/plaza")
    for post in sorted(posts, key=lambda post: post.posted_at, reverse=True):
        entry = SubElement(feed, "entry")
        _add(entry, id=f"urn:assay:post:{post.id}", title=post.title, updated=post.posted_at.isoformat())
        SubElement(entry, "link", rel="alternate", href=f"{site}/lab/projects/{post.project_id}")
        SubElement(entry, "category", term=post.type)
        if isinstance(post, PlazaEpisode):
            _add(entry, summary=post.text)
            continue
        entry.set("xml:lang", post.language)
        _add(entry, summary=post.summary, content=post.markdown)
        for member in post.team:
            _add(SubElement(entry, "author"), name=member.name)
    written: bytes = tostring(feed, encoding="utf-8", xml_declaration=True)
    return written


def _add(parent: Element, **texts: str) -> None:
    for tag, text in texts.items():
        SubElement(parent, tag).text = _NOT_IN_XML.sub("", text)
