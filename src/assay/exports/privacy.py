"""What is shared names local files without their folders."""

import re
from typing import TypeVar

from assay.config.records import Record

Shared = TypeVar("Shared", bound=Record)

_FOLDERS = re.compile(r"file://[^\s#?]*/")
# Slices of a snapshot, which must stay exactly as they are.
_QUOTED = frozenset({"text", "quote", "relevant_quote", "original_claim", "example"})


def without_folders(result: Shared) -> Shared:
    """The result with each `file:` address cut down to the file's name."""
    return result.model_validate(_cut(result.model_dump()))


def _cut(value: object) -> object:
    if isinstance(value, str):
        return _FOLDERS.sub("file:", value)
    if isinstance(value, dict):
        return {key: item if key in _QUOTED else _cut(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_cut(item) for item in value]
    return value
