"""From a picture to a page of words."""

from collections.abc import Sequence
from statistics import mean, median

from PIL.Image import Image

from assay.language.scripts import detect_language
from assay.sources.readers.layout.words import Page, Word
from assay.sources.readers.ocr.rereading import mended, reread
from assay.sources.readers.ocr.tesseract import TextLine, find_program, installed_languages, read_lines
from assay.sources.readers.refusal import Refusal

_MIN_CONFIDENCE = 55  # of a whole picture: below it, the words are noise
_MOST_SPACES = 3  # in what is no gap between columns


def recognise(picture: Image, page: int = 0) -> Page:
    """The words of a grey picture that is dark on light. None are given where most are doubtful."""
    program = find_program()
    if program is None:
        raise Refusal("ocr_missing")
    languages = installed_languages(program) or ["eng"]  # so that Tesseract itself says what it lacks
    found = read_lines(program, [picture], "+".join(languages), single=False)
    lines = [line for line in found if not any(_is_inside(line, other) for other in found)]
    tokens = [token for line in lines for token in line.tokens]
    if not tokens or mean(token.confidence for token in tokens) < _MIN_CONFIDENCE:
        if tokens and "kor" not in languages:
            raise Refusal("ocr_language_missing")
        return Page([], picture.height)
    if len(languages) > 1 and detect_language("".join(token.text for token in tokens)) == "ko":
        reread(program, picture, lines)
    return Page(_words(lines, page), picture.height)


def _is_inside(line: TextLine, other: TextLine) -> bool:
    """Part of a large headline is sometimes read again as a line of its own."""
    shared = min(line.bottom, other.bottom) - max(line.top, other.top)
    is_narrower = line.right - line.left < other.right - other.left
    is_within = other.left < (line.left + line.right) / 2 < other.right
    return is_narrower and is_within and shared > 0.8 * (line.bottom - line.top)


def _words(lines: Sequence[TextLine], page: int) -> list[Word]:
    usual = median(line.bottom - line.top for line in lines)
    words: list[Word] = []
    for line in lines:
        # A line's height depends on which letters it has, so only a great difference means another size.
        height = line.bottom - line.top
        size = usual if 0.6 * usual < height < 1.25 * usual else height
        for index, token in enumerate(line.tokens):
            if index and not token.spaces:
                last = words[-1]
                words[-1] = last._replace(text=last.text + token.text, right=max(token.right, last.right))
                continue
            if index and token.spaces <= _MOST_SPACES:  # the boxes are too loose to tell a space from a gap
                words[-1] = words[-1]._replace(right=max(words[-1].right, token.left - 0.5 * size))
            words.append(
                Word(token.text, token.left, token.right, line.top + (height + size) / 2, size, page)
            )
    return [word._replace(text=mended(word.text)) for word in words]
