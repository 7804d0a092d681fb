"""Numbered citations and footnote marks."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from assay.checking.citations.records import Citation, Mark
from assay.checking.citations.reference_list import SUPERSCRIPTS, TO_DIGITS, Entry
from assay.language.sentences import Span
from assay.sources.references import Reference

_NUMBER = r"[1-9]\d{0,2}"
_NUMBERS = rf"{_NUMBER}(?: ?[,;–—~-] ?{_NUMBER}){{0,30}}"
_CERTAIN = re.compile(
    rf"\[(?:(?i:sources?|refs?\.?|cite|web|citation|출처|자료|주):? ?)?"
    rf"(?P<numbers>{_NUMBERS})(?:, pp?\. ?[\d–-]+)?\]"
    rf"(?:[–-]\[(?P<last>{_NUMBER})\])?"
    r"|\[(?P<footnote>\^[^\]\s]{1,60})\]"
    rf"|【(?P<tool>{_NUMBER})(?:[:†][^】\n]{{0,60}})?】"
)
_SUPERSCRIPT = re.compile(rf"(?<![\d{SUPERSCRIPTS}⁻])[{SUPERSCRIPTS}]+(?:[,˒⁻–-][{SUPERSCRIPTS}]+)*⁾?")
_TAKES_POWER = re.compile(r"(?<![A-Za-z])(?:[kcmµμ]?m|ft|in|mi|yd|s|mc|[A-Za-z]|χ)$")
# Citations only when the list has such a number: "(3)", "했다.3)", and a flattened superscript.
_LIKELY = re.compile(
    rf"(?<= )\((?P<round>{_NUMBERS})\)(?=[.,;]|$)"
    rf"|(?<=[가-힣.%])(?P<korean>{_NUMBER})\)"
    rf"|(?:(?<=[a-z]{{3}}[.,])|(?<=[%)”\"가-힣]\.)|(?<=\b\d{{4}}\.))(?<![Ff]ig\.)(?<![Vv]ol\.)"
    rf"(?P<flat>{_NUMBER}(?:,{_NUMBER})*)(?= [A-Z가-힣]| ?$)",
    re.MULTILINE,
)
_LONGEST_RANGE = 30


class Labels:
    """The references of a text, by label."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries: dict[str | None, list[Entry]] = defaultdict(list)
        for entry in entries:
            self._entries[entry.label].append(entry)

    def __contains__(self, label: str) -> bool:
        return bool(self._candidates(label))

    def cite(self, label: str, position: int) -> Citation:
        """Where each section has its own list, a marker means the next list after it."""
        if entries := self._candidates(label):
            return next((entry for entry in entries if entry.span.start > position), entries[-1]).citation
        return Citation(reference=Reference(text=f"[{label}]"), dangling=True)

    def _candidates(self, label: str) -> list[Entry]:
        other_form = label[1:] if label.startswith("^") else f"^{label}"
        return self._entries.get(label) or self._entries.get(other_form, [])


def find_markers(text: str, labels: Labels) -> Iterator[Mark]:
    """Each marker, with the entries that it points to."""
    for found, names in _candidates(text, labels):
        citations = tuple(labels.cite(name, found.start()) for name in names)
        yield Mark(Span(*found.span()), citations, silent=True)


def _candidates(text: str, labels: Labels) -> Iterator[tuple[re.Match[str], list[str]]]:
    for found in _CERTAIN.finditer(text):
        numbers = (found["numbers"] or found["tool"] or "") + (f"-{found['last']}" if found["last"] else "")
        yield found, [found["footnote"]] if found["footnote"] else _expand(numbers)
    for found in _SUPERSCRIPT.finditer(text):
        before = text[max(0, found.start() - 4) : found.start()]
        is_cited = "1" in labels or before.endswith((".", ",", "”", '"'))
        if is_cited and before.strip() and not _TAKES_POWER.search(before):
            yield found, _expand(found[0].translate(TO_DIGITS))
    for found in _LIKELY.finditer(text):
        names = _expand(found[found.lastgroup or 0])
        before = text[max(0, found.start() - 40) : found.start()]
        closes_bracket = found["korean"] and before.rfind("(") > before.rfind(")")
        if not closes_bracket and all(name in labels for name in names):
            yield found, names


def _expand(numbers: str) -> list[str]:
    labels = []
    for first, last in re.findall(r"(\d+)(?: ?[–—~-] ?(\d+))?", numbers):
        if last and 0 < int(last) - int(first) <= _LONGEST_RANGE:
            labels += [str(number) for number in range(int(first), int(last) + 1)]
        else:
            labels += filter(None, (first, last))
    return labels
