"""CSV and its relatives, whatever separates their values."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from assay.sources.readers.paragraphs import Run, compose, visible
from assay.sources.readers.refusal import Refusal
from assay.sources.readers.tables import sheet_paragraphs
from assay.sources.records import Source

_DECLARED = re.compile(r'\s*"?sep=(.)"?[^\w\r\n]*[\r\n]')
_SEPARATORS = "\t;|,"  # the comma is last, since it also stands in sentences and numbers
_SAMPLE_ROWS = 200


def read_delimited(text: str) -> Source:
    """Values stay as they were typed: 1.234 is not taken for one number or another."""
    text = visible(text)
    declared = _DECLARED.match(text)
    text = text[declared.end() if declared else 0 :]
    try:
        separator = declared[1] if declared else max(_SEPARATORS, key=lambda mark: _regularity(text, mark))
        rows = [[[Run(value)] for value in row] for row in _rows(text, separator)]
    except csv.Error:
        raise Refusal("damaged", format="CSV") from None
    return compose(sheet_paragraphs(rows))


def _rows(text: str, separator: str, limit: int | None = None) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    return list(islice(reader, limit))


def _regularity(text: str, separator: str) -> int:
    """How many rows agree on their number of values."""
    widths = Counter(len(row) for row in _rows(text[:100_000], separator, _SAMPLE_ROWS) if len(row) > 1)
    return max(widths.values(), default=0)
