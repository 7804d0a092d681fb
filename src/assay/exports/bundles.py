"""A bundle: a zip of `result.json` and `snapshots/SHA256.txt`, from which anyone can recheck every quote."""

import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO, Any

from assay.config.limits import MAX_FILE_BYTES
from assay.errors import InputError
from assay.sources.records import Source

RESULT_NAME = "result.json"
MAX_ENTRIES = 10_000
MAX_BUNDLE_BYTES = 4 * MAX_FILE_BYTES  # of all the entries together, unpacked

_SNAPSHOT_NAME = re.compile(r"snapshots/([^/]+)\.txt")
# What an archiver adds when a bundle is unpacked and packed again.
_LITTER = re.compile(r"/$|(?:^|/)(?:__MACOSX/|\.DS_Store$|Thumbs\.db$)")
# Other methods inflate a whole entry at once, whatever is asked for.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


@dataclass(frozen=True)
class Bundle:
    """What a zip holds, not yet trusted."""

    result: dict[str, Any]
    snapshots: dict[str, bytes | None]  # by the name that each claims; None for one that cannot be unpacked


def make_bundle(result: bytes, sources: Iterable[Source]) -> bytes:
    """The zip of a result's JSON and the snapshots that it points into."""
    needed = {found["snapshot"] for _, found in objects_in(json.loads(result)) if "snapshot" in found}
    texts = {source.snapshot: source.text for source in sources if source.snapshot in needed}
    entries = {RESULT_NAME: result} | {
        f"snapshots/{name}.txt": texts[name].encode() for name in sorted(texts)
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in entries.items():
            # With no time stamp, one result always gives the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def read_bundle(file: IO[bytes], name: str) -> Bundle:
    """Unpack a bundle into memory. What is not a bundle, or is past the limits, is refused."""
    if file.seek(0, io.SEEK_END) > MAX_BUNDLE_BYTES:
        raise _too_large(name)
    try:
        archive = zipfile.ZipFile(file)
    except Exception:  # a damaged directory raises errors of many kinds
        raise InputError("audit.not_a_zip", name=name) from None
    with archive:
        entries = _entries(archive, name)
        result = _parse(_unpack(archive, entries[RESULT_NAME]), name)
        found = ((_SNAPSHOT_NAME.fullmatch(path), entry) for path, entry in entries.items())
        return Bundle(result, {match[1]: _unpack(archive, entry) for match, entry in found if match})


def objects_in(value: object) -> Iterator[tuple[str, dict[str, Any]]]:
    """Every JSON object in a value, in order, each with its place, such as `verification.sources[0]`."""
    pending: list[tuple[str, object]] = [("", value)]
    while pending:
        place, item = pending.pop()
        if isinstance(item, dict):
            yield place.lstrip("."), item
            pending += [(f"{place}.{key}", inner) for key, inner in reversed(item.items())]
        elif isinstance(item, list):
            pending += reversed([(f"{place}[{index}]", inner) for index, inner in enumerate(item)])


def _entries(archive: zipfile.ZipFile, name: str) -> dict[str, zipfile.ZipInfo]:
    """By their paths from the folder that holds the result."""
    listed = [entry for entry in archive.infolist() if not _LITTER.search(entry.filename)]
    sizes = [entry.file_size for entry in listed]
    if len(listed) > MAX_ENTRIES or sum(sizes) > MAX_BUNDLE_BYTES or max(sizes, default=0) > MAX_FILE_BYTES:
        raise _too_large(name)
    results = [entry.filename for entry in listed if entry.filename.rpartition("/")[2] == RESULT_NAME]
    if not results:
        raise InputError("audit.no_result", name=name)
    entries = {entry.filename.removeprefix(results[0].removesuffix(RESULT_NAME)): entry for entry in listed}
    # Another program could show the copy that was not audited.
    if len(results) > 1 or len(entries) < len(listed):
        raise InputError("audit.ambiguous", name=name)
    return entries


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes | None:
    if entry.compress_type not in _BOUNDED_METHODS:
        return None
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except Exception:  # a wrong checksum, a broken stream, a password
        return None


def _parse(data: bytes | None, name: str) -> dict[str, Any]:
    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(value := dict(pairs)) < len(pairs):
            raise InputError("audit.ambiguous", name=name)
        return value

    try:
        result = json.loads(data or b"", object_pairs_hook=without_repeats)
    except (ValueError, RecursionError):
        result = None
    if not isinstance(result, dict) or not result.keys() >= {"format", "id"}:
        raise InputError("audit.bad_result", name=name)
    return result


def _too_large(name: str) -> InputError:
    each, whole = MAX_FILE_BYTES // 1024**2, MAX_BUNDLE_BYTES // 1024**2
    return InputError("audit.too_large", name=name, each=each, whole=whole, entries=MAX_ENTRIES)
