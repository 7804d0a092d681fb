"""Writing other people's text into Markdown, so that it stays text."""

import re
from urllib.parse import quote

from assay.exports.wording import web_link
from assay.sources.readers.paragraphs import tidy

_MARKUP = re.compile(r"[\\`*_\[\]<>|~]|&(?=#?\w+;)|^[#+=-]|#$")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def escaped(text: str) -> str:
    """The text on one line, with nothing in it that Markdown would act on."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", tidy(text)))


def linked(words: str, url: str | None) -> str:
    """The words as a link, if the address is on the web."""
    address = web_link(url)
    return f"[{escaped(words)}]({quote(address, safe=':/?#@!$&+,;=%~')})" if address else escaped(words)
