"""How well the main text of saved web pages is extracted: `python -m benchmarks.pages`."""

import argparse
import json
from collections import Counter
from pathlib import Path

import trafilatura

from assay.errors import SourceError
from assay.sources.readers.reading import read_bytes


def assay_text(data: bytes) -> str:
    """What Assay reads."""
    try:
        return read_bytes(data, content_type="text/html").text
    except SourceError:
        return ""


def trafilatura_text(data: bytes) -> str:
    """What the extractor gives alone, without links or reference lists."""
    return trafilatura.extract(data, include_comments=False) or ""


def main() -> None:
    """Count the marked snippets that each reader keeps and drops."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--misses", action="store_true", help="list each snippet that comes out wrong")
    arguments = parser.parse_args()
    folder = arguments.shared / "data" / "pages"
    pages = [json.loads(line) for line in (folder / "gold.jsonl").read_text("utf-8").splitlines()]
    for name, read in (("Assay", assay_text), ("Trafilatura", trafilatura_text)):
        counts: Counter[tuple[bool, bool]] = Counter()
        for page in pages:
            text = " ".join(read((folder / page["file"]).read_bytes()).split())
            for key, is_wanted in (("must_contain", True), ("must_not_contain", False)):
                for snippet in page["gold"][key]:
                    is_kept = " ".join(snippet.split()) in text
                    counts[is_wanted, is_kept] += 1
                    if arguments.misses and is_kept != is_wanted:
                        print(f"  {page['file']} {key}: {snippet}")
        right, lost, stray = counts[True, True], counts[True, False], counts[False, True]
        print(
            f"{name}: kept {right} of {right + lost} article snippets and {stray} of "
            f"{stray + counts[False, False]} others; F1 {2 * right / (2 * right + lost + stray):.3f}"
        )


if __name__ == "__main__":
    main()
