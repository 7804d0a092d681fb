"""A second look at doubtful words in Korean text.

With both languages on, Tesseract takes some Korean words for capitals (운송은 as LSS), and its Korean model
misreads figures (12% as 129). Each model alone does better at its own part.
"""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from PIL import ImageOps
from PIL.Image import Image

from assay.sources.readers.ocr.tesseract import TextLine, Token, read_lines

_SURE = 90
_LATIN = re.compile(r"[A-Za-z]")
_KOREAN = re.compile(r"[가-힣]+[.,]?")
_FIGURE = re.compile(r"\d+(?:[,.]\d+)*%?")
_POINT_IN_A_COUNT = re.compile(r"(?<![\d.])([1-9]\d{0,2}(?:[.,]\d{3})+)(?=[만여]?(?:명|건|개|곳|가구|원|회))")
_AFTER_A_PARTICLE = re.compile(r"(?<=[가-힣][은는을를에로서다])(?=\d)")
_PADDING = 12

# The better token, given a line, a token's place in it, and the same line as one model alone read it.
Mender = Callable[[TextLine, int, Sequence[Token]], Token]


def reread(program: str, picture: Image, lines: Sequence[TextLine]) -> None:
    """Mend the lines' tokens in place."""
    passes: list[tuple[str, Callable[[str], object], Mender]] = [
        ("eng", _FIGURE.match, _better_figure),
        ("kor", _LATIN.search, _better_korean),
    ]
    for language, is_suspect, mend in passes:
        doubts = [
            (line, places)
            for line in lines
            if (
                places := [
                    n for n, t in enumerate(line.tokens) if t.confidence < _SURE and is_suspect(t.text)
                ]
            )
        ]
        strips = [_strip(picture, line) for line, _ in doubts]
        for again in read_lines(program, strips, language, single=True) if strips else ():
            line, places = doubts[again.picture]
            for place in places:
                line.tokens[place] = mend(line, place, again.tokens)


def mended(word: str) -> str:
    """Undo two slips in Korean text: a point in a count (41.300명), and no space after a particle."""
    word = _POINT_IN_A_COUNT.sub(lambda found: found[0].replace(".", ","), word)
    return _AFTER_A_PARTICLE.sub(" ", word)


def _strip(picture: Image, line: TextLine) -> Image:
    return ImageOps.expand(picture.crop((0, line.top, picture.width, line.bottom)), _PADDING, "white")


def _better_figure(line: TextLine, place: int, others: Sequence[Token]) -> Token:
    token = line.tokens[place]
    for other in others:
        figure = _FIGURE.match(other.text)
        is_same_place = abs(other.left - _PADDING - token.left) < 0.6 * (line.bottom - line.top)
        if figure and is_same_place and other.confidence > token.confidence:
            text = _FIGURE.sub(figure[0], token.text, count=1)
            # A longer figure is the Korean unit after it, read as digits.
            if len(text) <= len(token.text):
                return token._replace(text=text)
    return token


def _better_korean(line: TextLine, place: int, others: Sequence[Token]) -> Token:
    token = line.tokens[place]
    start = sum(len(earlier.text) for earlier in line.tokens[:place])
    letters = [(letter, other.confidence) for other in others for letter in other.text]
    first, second = "".join(each.text for each in line.tokens), "".join(letter for letter, _ in letters)
    for _, begin, end, low, high in SequenceMatcher(None, first, second, autojunk=False).get_opcodes():
        if start <= begin < end <= start + len(token.text) and _KOREAN.fullmatch(second[low:high]):
            confidence = sum(confidence for _, confidence in letters[low:high]) / (high - low)
            text = token.text[: begin - start] + second[low:high] + token.text[end - start :]
            if confidence > token.confidence and not _LATIN.search(text):
                return token._replace(text=text)
    return token
