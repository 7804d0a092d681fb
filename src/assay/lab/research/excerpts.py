"""Cutting quotations that can be read on their own."""

import re
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote, urlsplit

from assay.lab.research.cues import cue
from assay.language.cues import has_cue
from assay.language.sentences import Span, split_sentences
from assay.sources.readers.wrapping import columns
from assay.sources.records import Source

_REACH = 1_200  # characters around a hit in which its sentences' antecedents are sought
_MOST_ANTECEDENTS = 2
_MOST_SEQUELS = 2
_WIDEST_WITH_SEQUELS = 420
_WIDEST_SENTENCE = 900
_FEWEST_WORDS = 2
_FEWEST_IN_NOTES = 5
_FEWEST_UNSTOPPED = 16
_LONGEST_LABEL = 160
_STOPPED = re.compile(r"[.!。][\"'”’)\]」』]*(?:\s?\[[^\]]{1,12}\])*$")
_ENDS_AS_A_NOTE = re.compile(r"(?:[있없했었았였]음|[가-힣][함됨])$")
_ROW = re.compile(r"(?:[^:;]{1,80}: [^;]{1,200}; )+[^:;]{1,80}: [^;]{1,200}")


@dataclass(frozen=True, kw_only=True)
class Excerpt:
    """A sentence, with those before it that it leans on and those after it that complete it."""

    source: Source
    span: Span
    focus: Span  # the sentence itself
    around: Span  # its neighbours
    is_anchored: bool  # False if it still opens with a word that points outside it

    @cached_property
    def text(self) -> str:
        """The quotation."""
        return self.span.of(self.source.text)


def excerpts_in(source: Source, part: Span) -> list[Excerpt]:
    """One excerpt for each sentence of a part of a source that is prose, a list item or a table's row."""
    text = source.text
    start = text.rfind("\n", 0, max(0, part.start - _REACH)) + 1
    start = max(start, part.start - 4 * _REACH)
    window = text[start : part.end + _REACH]
    spans = [Span(start + span.start, start + span.end) for span in split_sentences(window)]
    # None stands for what is no sentence, which nothing reaches across.
    sentences = [_unlabelled(text, span) if _is_prose(source, span) else None for span in spans]
    return [
        _excerpt(source, sentences, index, sentence)
        for index, sentence in enumerate(sentences)
        if sentence and sentence.overlaps(part)
    ]


def leans_back(sentence: str) -> bool:
    """Whether a sentence needs the one before it."""
    return bool(cue("leans_back").match(cue("connective").sub("", sentence.lstrip("\"“'‘"))))


def row_cells(sentence: str) -> dict[str, str]:
    """The cells of a table's row by their headers; empty for any other sentence."""
    if not _ROW.fullmatch(sentence):
        return {}
    return dict(cell.split(": ", 1) for cell in sentence.removesuffix(".").split("; ") if ": " in cell)


def title_of(source: Source) -> str:
    """What a reader would call a source: its title, a first line that serves as one, or its file's name."""
    first, is_broken, _ = source.text[: _LONGEST_LABEL + 1].partition("\n")
    opening = first if is_broken and not _STOPPED.search(first) else ""
    address = urlsplit(source.url or "")
    name = unquote(address.path.rstrip("/").rpartition("/")[2]) or address.netloc
    return " ".join((source.title or opening or name or first[:60]).split())


def _is_prose(source: Source, span: Span) -> bool:
    text, sentence = source.text, span.of(source.text)
    kinds = {block.kind for block in source.blocks if block.start <= span.start < block.end}
    if kinds & {"heading", "code", "footnote"} or columns(sentence) > _WIDEST_SENTENCE:
        return False
    if cue("furniture").search(sentence) or has_cue("instruction", sentence) or sentence.endswith(("?", ":")):
        return False
    words = sentence.split()
    if _STOPPED.search(sentence):
        return len(words) >= _FEWEST_WORDS
    is_last = not text[span.end : span.end + _REACH].strip()
    if "list_item" in kinds or is_last or _ENDS_AS_A_NOTE.search(sentence):
        return len(words) > _FEWEST_WORDS
    # Among stopped sentences, a line without a stop is a heading or a menu. Notes and slides have no stops.
    nearby = text[max(0, span.start - _REACH) : span.end + _REACH]
    is_usual = nearby.count(".") < nearby.count("\n") / 4
    is_running = sum(word == word.lower() for word in words) > 0.6 * len(words)
    return (
        span.start > 0 and is_running and len(words) >= (_FEWEST_IN_NOTES if is_usual else _FEWEST_UNSTOPPED)
    )


def _unlabelled(text: str, span: Span, name: str = "label") -> Span:
    label = cue(name).match(span.of(text))
    return Span(span.start + label.end(), span.end) if label else span


def _excerpt(source: Source, sentences: list[Span | None], index: int, focus: Span) -> Excerpt:
    text = source.text

    def at(place: int) -> Span | None:
        return sentences[place] if 0 <= place < len(sentences) else None

    first = last = focus
    for step in range(1, _MOST_ANTECEDENTS + 1):
        if not leans_back(first.of(text)) or not (before := at(index - step)):
            break
        first = before
    for step in range(1, _MOST_SEQUELS + 1):
        after = at(index + step)
        if not after or not _completes(text, Span(first.start, last.end), after):
            break
        last = after
    return Excerpt(
        source=source,
        span=Span(_unlabelled(text, first, "connective").start, last.end),
        focus=focus,
        around=Span(min(first, at(index - 1) or focus).start, max(last, at(index + 1) or focus).end),
        is_anchored=not leans_back(first.of(text)),
    )


def _completes(text: str, so_far: Span, after: Span) -> bool:
    """A sentence that narrows a quotation always goes with it; one that continues it goes if it is short."""
    sentence = after.of(text)
    if cue("qualifies").search(sentence):
        return columns(text[so_far.start : after.end]) <= 2 * _WIDEST_WITH_SEQUELS
    fits = columns(text[so_far.start : after.end]) <= _WIDEST_WITH_SEQUELS
    has_figure = any(character.isdigit() for character in sentence)
    is_short = len(so_far.of(text).split()) <= 4
    is_same_paragraph = "\n" not in text[so_far.end : after.start]
    return (
        fits
        and is_same_paragraph
        and (is_short or (leans_back(sentence) and (has_figure or has_cue("negation", sentence))))
    )
