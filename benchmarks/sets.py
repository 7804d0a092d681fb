"""The labelled sets that the verifier is measured on."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

OWN_CASES = Path(__file__).parent / "cases"
PUBLIC_SETS = ("wice", "checkcovid", "klue-nli", "exaggeration", "averitec")

_SUPPORTED = frozenset(["supported", "SUPPORT", "entailment", "Supported", "verified"])
_REFUTED = frozenset(["REFUTE", "contradiction", "Refuted", "distorted"])


@dataclass(frozen=True, kw_only=True)
class Pair:
    """A claim, its source, and the set's own label."""

    id: str
    claim: str
    source_text: str
    label: str

    @property
    def is_supported(self) -> bool:
        """Whether the right status is `verified`."""
        return self.label in _SUPPORTED

    @property
    def is_refuted(self) -> bool:
        """Whether the right status is `distorted`."""
        return self.label in _REFUTED


def read_lines(path: Path) -> list[dict[str, Any]]:
    """The rows of a JSON Lines file."""
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def pairs_of(name: str, shared: Path) -> list[Pair]:
    """A public set, the shared `cases`, or one of this project's own files of cases."""
    if name in PUBLIC_SETS:
        path = shared / "data" / name / "pairs.jsonl"
    else:
        path = shared / "cases" / "pairs.jsonl" if name == "cases" else OWN_CASES / f"{name}.jsonl"
    return [
        Pair(id=row["id"], claim=row["claim"], source_text=row["source_text"], label=row["label"])
        for line in read_lines(path)
        for row in _each_claim(line)
    ]


def _each_claim(line: dict[str, Any]) -> list[dict[str, Any]]:
    """A line is one pair, or a document with several claims."""
    claims = enumerate(line.get("claims", ()), 1)
    return [line | claim | {"id": f"{line['id']}-{number}"} for number, claim in claims] or [line]
