"""Checks that most answers need. Each takes a function that picks the fields to check."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from assay.brain.parsing import flaw
from assay.brain.requests import Flaw, Shown, Validator
from assay.language.scripts import detect_language
from assay.messages import Language

T = TypeVar("T")
Pick = Callable[[T], Iterable[str]]

_EXCERPT = 80
_ADDRESS = re.compile(
    r"(?:\b[a-z]{2,10}://|\bwww\.|\b10\.\d{4,9}/)[!#-&(-;=?-Z^-z~]+"
    r"|\b(?:[a-z0-9-]{1,63}\.){1,5}(?:com|org|net|gov|edu|int|info|io|ai|kr|uk|eu)\b(?:/[!#-&(-;=?-Z^-z~]*)?",
    re.IGNORECASE | re.ASCII,
)
_ADDRESS_PREFIX = re.compile(r"^(?:https?://)?(?:www\.)?(?:(?:dx\.)?doi\.org/)?")
_QUOTATION = re.compile(
    r'"([^"]+)"|“([^“”]+)”|「([^「」]+)」|『([^『』]+)』|«([^«»]+)»'
    # An apostrophe inside a word neither opens nor closes one.
    r"|(?<!\w)['‘]((?:[^'‘’]|(?<=[A-Za-z])['’](?=[a-z]))+)['’](?![A-Za-z])"
)
_SHORTEST_QUOTATION_WORDS = 3  # fewer is a term or a name
_ELLIPSIS = re.compile(r"…|\.{3}")
_CITATION_MARK = re.compile(r"\[([A-Za-z]{0,3}\d{1,4})\]")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)+|\d{2,}|\d(?=\s?%)")
# An acronym, a capital inside a sentence, or whoever a Korean sentence cites.
_NAME = re.compile(
    r"(?<![A-Za-z])[A-Z]{2,}|(?<=[a-z,가-힣] )[A-Z][a-z]+|(?<![가-힣])[가-힣]{3,}(?=에 (?:따르면|의하면))"
)
_LATIN_RUN = re.compile(r"[A-Za-z][A-Za-z'’-]*(?:[\s\d,.;:%!?]+[A-Za-z][A-Za-z'’-]*)*")
_SMALL_WORD = re.compile(r"\b[a-z]{2,}\b")
_HANGUL_RUN = re.compile(r"[가-힣]+(?:[\s\d,%]+[가-힣]+){3,}|[가-힣]+\s+[가-힣]*[다요까][.?!]")
_THIRD_SCRIPT = re.compile(r"[\u0400-\u04ff\u0600-\u06ff\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]{2,}")
_SMALL_WORDS_IN_A_CLAUSE = 4  # names are capitalised, and terms are shorter


def known_ids(pick: Pick[T]) -> Validator[T]:
    """Every picked id is that of a passage that the model was shown."""

    def validate(answer: T, shown: Shown) -> Iterator[Flaw]:
        for name in dict.fromkeys(pick(answer)):
            if name not in shown.passages:
                yield flaw("unknown_id", shown.language, id=name[:_EXCERPT])

    return validate


def right_language(pick: Pick[T]) -> Validator[T]:
    """Every picked text is in the request's language from start to end, quotations and names aside."""

    def validate(answer: T, shown: Shown) -> Iterator[Flaw]:
        for text in pick(answer):
            if stray := _stray_words(text, shown.language, shown.text):
                yield flaw("language", shown.language, words=stray[:_EXCERPT])

    return validate


def nothing_invented(pick: Pick[T]) -> Validator[T]:
    """No picked text holds an address, a quotation or a citation mark that the model was not given."""

    def validate(answer: T, shown: Shown) -> Iterator[Flaw]:
        given = f" {_words(shown.text)} "
        addresses = set(_addresses(shown.text))
        addresses |= {address.partition("/")[0] for address in addresses}
        for text in pick(answer):
            for address in _addresses(text):
                if address not in addresses:
                    yield flaw("address", shown.language, address=address[:_EXCERPT])
            for quotation in _quotations(text):
                if not all(_occurs(piece, given) for piece in _ELLIPSIS.split(quotation)):
                    yield flaw("quotation", shown.language, quotation=quotation[:_EXCERPT])
            for mark in _CITATION_MARK.finditer(text):
                if mark[1] not in shown.passages and mark[0] not in shown.text:
                    yield flaw("unknown_id", shown.language, id=mark[1])

    return validate


def no_new_facts(pick: Pick[T]) -> Validator[T]:
    """No picked text holds a figure or a name that the model was not given. For notes, not for fiction."""

    def validate(answer: T, shown: Shown) -> Iterator[Flaw]:
        given = shown.text.casefold()
        figures = {figure.replace(",", "") for figure in _FIGURE.findall(given)}
        # A name has no fixed spelling in another script.
        same_script = detect_language(" ".join(shown.passages.values())) == shown.language
        for text in pick(answer):
            new = [figure for figure in _FIGURE.findall(text) if figure.replace(",", "") not in figures]
            if same_script:
                new += [
                    name for name in _NAME.findall(text) if name.casefold().removesuffix("s") not in given
                ]
            for words in dict.fromkeys(new):
                yield flaw("new_fact", shown.language, words=words[:_EXCERPT])

    return validate


def _addresses(text: str) -> Iterator[str]:
    for match in _ADDRESS.finditer(text):
        yield _ADDRESS_PREFIX.sub("", match[0].lower()).rstrip(".,;:!?)/")


def _quotations(text: str) -> Iterator[str]:
    for match in _QUOTATION.finditer(text):
        quotation = match[match.lastindex or 0]
        if len(quotation.split()) >= _SHORTEST_QUOTATION_WORDS:
            yield quotation


def _words(text: str) -> str:
    """Without the case, spacing and punctuation that copying may change. 7.8% stays whole."""
    return " ".join(re.findall(r"\w+(?:[.,]\d+)*%?", unicodedata.normalize("NFKC", text).casefold()))


def _occurs(piece: str, given: str) -> bool:
    words = _words(piece)
    # A Korean quotation may stop before a particle.
    return not words or f" {words}{'' if '가' <= words[-1] <= '힣' else ' '}" in given


def _stray_words(text: str, language: Language, given: str) -> str | None:
    text = unicodedata.normalize("NFC", text)
    known = f" {_words(given)} " if _QUOTATION.search(text) else ""
    # Only a real quotation may stay in its own language: a character's speech may not.
    own = _QUOTATION.sub(lambda match: "·" if _occurs(match[0], known) else match[0], _ADDRESS.sub("·", text))
    for run in _THIRD_SCRIPT.findall(own):
        if run not in given:
            return str(run)
    if language == "en":
        match = _HANGUL_RUN.search(own)
        return match[0] if match else own if detect_language(own) == "ko" else None
    for run in _LATIN_RUN.findall(own):
        if len(_SMALL_WORD.findall(run)) >= _SMALL_WORDS_IN_A_CLAUSE:
            return str(run)
    return (
        own if re.search(r"[a-z]{3}", own) and not re.search(r"[가-힣]", own) and own not in given else None
    )
