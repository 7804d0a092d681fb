"""What stood where a line was broken: a space, nothing, or a hyphen that the typesetter added."""

import re
from collections import Counter
from functools import cached_property

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LAST_LETTERS = re.compile(r"[^\W\d_]+$")
_FIRST_LETTERS = re.compile(r"[^\W\d_]+")
_UNSPACED_SCRIPT = re.compile(r"[\u3001-\u30ff\u4e00-\u9fff\uff01-\uff1f]{2}")
_OPEN_ADDRESS = re.compile(r"(?:https?:|www\.|\b10\.\d{4,9}/)\S*[/=&?_.-]$")
_ADDRESS_GOES_ON = re.compile(r"[a-z0-9]\S*[/=_.-]\w")
_KEEPS_HYPHEN = frozenset(
    "self non well half all cross long short high low full part one two three four five six ten "  # noqa: SIM905
    "twenty thirty forty fifty year peer anti ex".split()
)
_SECOND_HALVES = frozenset(
    "based free related term up old year month week day scale driven led wide time income risk".split()  # noqa: SIM905
)

# Korean is broken between any two syllables. These say whether a word can end, or begin, at the break.
_NEVER_BEGINS = re.compile(
    r"(?:[은는을를의에와과로가도며고서다라게지기면던습니요들께]|에[서게는도]\w*|으[로며면나]\w*|부터\w?|까지\w?|보다\w?|"
    r"[했됐였었았겠졌렸났습입합됩]\w+|[여어아]야|[든한된린진난른]다|니다|이[다며었라]\w*|[하되][는고며여어지기면게]|[로서과와][는도의]|들[은이을의에])$"
)
_ENDS_WORD = re.compile(
    r"\w(?:[은는을를의에와과로가이도며고서다면게던된한할될인해어여터든]|까지|지만|으나|보다|동안)$|^[이그저및등수것더또안못약총각새첫한두세네몇때중뒤후전할된데큰될본온채줄잘곳명개원년월일시만억]$"
)
_DETERMINERS = ("열", "첫", "몇", "약", "총", "각", "및")
_UNIT = re.compile(r"[년월일명개원곳건배만억조천회시분초세대위차톤%]")


class Joiner:
    """Joins the lines of one document, judging by how it spells the same words elsewhere."""

    def __init__(self, document: str) -> None:
        self._document = document

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(re.sub(r"\S+-\s*\n\s*\S+", " ", self._document).lower()))

    @cached_property
    def _syllable_pairs(self) -> Counter[str]:
        return Counter(re.findall(r"(?=([가-힣] ?[가-힣]))", self._document))

    def between_words(self, line: str, following: str) -> str:
        """The joint, where lines were broken only at spaces and after hyphens."""
        if re.search(r"\w[-–—]$", line[-2:]) and not re.match(r"(?:and|or|to)\b", following):
            return ""
        if _OPEN_ADDRESS.search(line[-300:]) and _ADDRESS_GOES_ON.match(following):
            return ""
        return "" if _UNSPACED_SCRIPT.match(line[-1:] + following[:1]) else " "

    def anywhere(self, line: str, following: str) -> str:
        """The joint, where Korean lines were broken inside words too."""
        left, right = line.rsplit(maxsplit=1)[-1], following.split(maxsplit=1)[0]
        if not "가" <= right[0] <= "힣":
            return self.between_words(line, following)
        head = re.split(r"[^가-힣]", right)[0]
        if left[-1] in ",." or (left[-1] in "은는을를" and head in ("이", "그")) or head in _DETERMINERS:
            return " "
        if _NEVER_BEGINS.match(head) or (left[-1].isdigit() and _UNIT.match(head)):
            return ""
        if not "가" <= left[-1] <= "힣":
            return " "
        together, apart = (self._syllable_pairs[left[-1] + gap + right[0]] for gap in ("", " "))
        if together != apart:
            return "" if together > apart else " "
        if _ENDS_WORD.search(left):
            return " "
        return (
            "" if len(left) == 1 or len(head) == 1 or re.fullmatch(".[은는이가을를의에로다]", head) else " "
        )

    def is_soft_hyphen(self, line: str, following: str, *, typeset: bool) -> bool:
        """Whether the hyphen that ends the line is no part of the word."""
        first, second = _LAST_LETTERS.search(line[-40:-1]), _FIRST_LETTERS.match(following)
        if not (line.endswith("-") and first and second and second[0].islower() and first[0][-1].islower()):
            return False
        left, right = first[0].lower(), second[0]
        if _OPEN_ADDRESS.search(line[-300:]) or f"{left}-{right}" in self._words or right in ("and", "or"):
            return False
        if left + right in self._words:
            return True
        is_compound = left in _KEEPS_HYPHEN or right in _SECOND_HALVES or following[len(right) :][:1] == "-"
        both_are_words = min(len(left), len(right)) > 3 and {left, right} <= self._words
        return typeset and not is_compound and not both_are_words
