"""Finding the line breaks that only a text's width put there."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from assay.sources.readers.joints import Joiner

BREAK = "\n"
LIST_MARKER = re.compile(r"\s*(?:[-*+•‣◦▪●○■□▶·ㅇ※]\s|\(?\d{1,3}[.)]\s|[①-⑳]|[가나다라마바][)]\s)")
NOTE_MARKER = re.compile(r"\s*\[\^?\w{1,12}\]:?\s+(?![a-z])\S")
SENTENCE_END = re.compile(r"[.!?…。:][\"'”’)\]」』*_]*(?:\s?\[\^?[\w, –-]{1,24}\]|[⁰¹²³⁴-⁹])*$")

_RULE = re.compile(r"\s*[-=_*~]{3,}\s*$")
_UNFINISHED = re.compile(
    r"(?:,|\b(?:the|an?|of|to|in|on|at|by|for|with|and|or|that|from|is|was|were|are)|"
    r"[가-힣](?:[은는을를의에와며]|에서|으로|하고|지만))$"
)
_WIDE = re.compile("[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]")
_WIDTHS = range(20, 241)
_LONGEST_KOREAN_HEADING = 26  # syllables
_SAMPLE_LINES = 2_000

Measure = Callable[[str], int]


def columns(text: str) -> int:
    """The width in a terminal, where a Hangul syllable takes two."""
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))


def _utf8_bytes(text: str) -> int:
    return len(text.encode())


class Margin(NamedTuple):
    """Where a document's lines were broken."""

    measure: Measure
    width: int
    splits_words: bool

    def is_reached(self, line: str, following: str) -> bool:
        """Whether the line had no room for what follows."""
        if self.splits_words:
            return self.measure(line + following[0]) >= self.width >= self.measure(line.rstrip())
        length = self.measure(line.rstrip())
        # One column of slack: some programs count the space after the last word.
        needed = length + 1 + self.measure(following.split(maxsplit=1)[0]) + line.endswith(" ")
        return needed > self.width and (length <= self.width or " " not in line.strip())


def runs_on(line: str, following: str) -> bool:
    """Whether the words themselves show that a sentence goes on in the next line."""
    line, following = line.strip(), following.strip()
    if SENTENCE_END.search(line[-60:]) or following.startswith(("http", "www.")):
        return False
    return following[:1].islower() or bool(_UNFINISHED.search(line[-12:]))


def line_joints(lines: Sequence[str]) -> list[str]:
    """For each line but the last, what joins it to the next: a space, nothing, or `BREAK`."""
    margin = _find_margin(lines[:_SAMPLE_LINES])
    joiner = Joiner("\n".join(lines))
    keeps_spaces = any(line.endswith(" ") or following.startswith(" ") for line, following in pairwise(lines))
    joints = []
    for line, following in pairwise(lines):
        is_full = bool(margin and line.strip() and following.strip() and margin.is_reached(line, following))
        if not _continues(line, following, is_full):
            joints.append(BREAK)
        elif margin and margin.splits_words and is_full and keeps_spaces:
            joints.append(" " if line[-1].isspace() or following[0].isspace() else "")
        elif margin and margin.splits_words and margin.measure(line + following[0]) > margin.width:
            joints.append(joiner.anywhere(line.strip(), following.strip()))
        else:
            joints.append(joiner.between_words(line.strip(), following.strip()))
    return joints


def _continues(line: str, following: str, is_full: bool) -> bool:
    if not line.strip() or not following.strip() or _RULE.match(line) or _RULE.match(following):
        return False
    if NOTE_MARKER.match(following) or LIST_MARKER.match(following):
        # "rose to / 12. The" and "as reported / [3] The" only look like the start of an entry.
        is_entry = NOTE_MARKER.match(line) or LIST_MARKER.match(line)
        return is_full and not is_entry and runs_on(line, following)
    return is_full or (columns(line) >= 40 and runs_on(line, following))


def _find_margin(lines: Sequence[str]) -> Margin | None:
    """The width that explains most of the breaks in mid-sentence, if one does."""
    cuts = [
        (line, following)
        for line, following in pairwise(lines)
        if line.strip() and following.strip() and not SENTENCE_END.search(line.rstrip()[-60:])
        if not LIST_MARKER.match(following) and not NOTE_MARKER.match(following)
    ]
    measures: list[Measure] = [len] if all(map(str.isascii, lines)) else [len, columns, _utf8_bytes]
    best, most = None, 0.0
    for measure in measures if cuts else ():
        margin = _likeliest_margin(cuts, measure)
        if margin is None:
            continue
        explained = [cut for cut in cuts if margin.is_reached(*cut)]
        lengths = [measure(line.rstrip()) for line in lines if " " in line.strip()]
        overlong = sum(length for length in lengths if length > margin.width)
        is_evident = any(map(_is_mid_sentence, explained)) or len(explained) >= max(3, 0.8 * len(cuts))
        score = len(explained) * (1.25 if margin.splits_words else 1)
        if is_evident and 3 * len(explained) >= len(cuts) and 3 * overlong <= sum(lengths) and score > most:
            best, most = margin, score
    return best


def _is_mid_sentence(cut: tuple[str, str]) -> bool:
    """Korean has no capitals to tell by, but its headings are short."""
    return runs_on(*cut) or (columns(cut[0]) - len(cut[0]) > _LONGEST_KOREAN_HEADING)


def _likeliest_margin(cuts: Sequence[tuple[str, str]], measure: Measure) -> Margin | None:
    votes: Counter[int] = Counter()
    for line, following in cuts:
        length = measure(line.rstrip())
        needed = length + 1 + measure(following.split(maxsplit=1)[0])
        votes.update(range(max(length, _WIDTHS.start), min(needed, _WIDTHS.stop)))
    if not votes:
        return None
    width = min(votes, key=lambda width: (-votes[width], width))
    brimming = sum(measure(line) <= width < measure(line + following[0]) for line, following in cuts)
    is_korean = any(_WIDE.search(line) for line, _ in cuts)
    enough = 0.7 if is_korean else 0.9
    return Margin(measure, width, splits_words=brimming >= max(5, enough * votes[width]))
