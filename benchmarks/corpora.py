"""Claims against a whole corpus, so that finding the document is part of the task."""

import tempfile
from pathlib import Path

import assay
from benchmarks.scores import Answer, percent, scores
from benchmarks.sets import Pair, read_lines

CORPORA = ("wice", "checkcovid", "klue-nli")


def as_folder(data: Path, scratch: Path) -> Path:
    """The corpus as files."""
    if (data / "corpus").is_dir():
        return data / "corpus"
    for document in read_lines(data / "corpus.jsonl"):
        (scratch / f"{document['id']}.txt").write_text(document["text"], encoding="utf-8")
    return scratch


def measure(data: Path, limit: int) -> dict[str, float]:
    """Accuracy, and how often a verdict quotes the document that the claim was labelled against."""
    answers, found = [], []
    with tempfile.TemporaryDirectory() as scratch:
        folder = as_folder(data, Path(scratch))
        for row in read_lines(data / "claims.jsonl")[:limit]:
            result = assay.verify(row["claim"], folder, offline=True)
            pair = Pair(id=row["id"], claim=row["claim"], source_text="", label=row["label"])
            answers.append(Answer(pair=pair, status=result.status, reasons=result.reasons))
            quoted = {Path(receipt.url or "").stem for receipt in result.receipts}
            found.append(any(Path(name).stem in quoted for name in row["documents"]))
    return {"recall": percent(found)} | scores(data.name, answers)
