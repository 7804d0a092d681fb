"""Recall and scaling of the local index: `python -m benchmarks.retrieval recall|scaling`."""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from assay.config.settings import Settings, load
from assay.encoders.loading import Encoders
from assay.sources.shelf import Shelf
from assay.store.database import Database

# A query, and the names of the files that answer it.
Question = tuple[str, list[str]]

DEPTHS = (1, 5, 10)


def korquad(data: Path, work: Path) -> tuple[Path, list[Question]]:
    """Each paragraph as a file, without its article's title."""
    folder = work / "korquad"
    folder.mkdir(exist_ok=True)
    articles = json.loads((data / "korquad" / "KorQuAD_v1.0_dev.json").read_text("utf-8"))["data"]
    questions = []
    for number, paragraph in enumerate(
        paragraph for article in articles for paragraph in article["paragraphs"]
    ):
        file = folder / f"{number}.txt"
        if not file.exists():
            file.write_text(paragraph["context"], "utf-8")
        questions += [(asked["question"], [file.name]) for asked in paragraph["qas"]]
    return folder, questions


def claims(data: Path, name: str) -> tuple[Path, list[Question]]:
    """A corpus that is a folder already, with each claim as a query."""
    rows = map(json.loads, (data / name / "claims.jsonl").read_text("utf-8").splitlines())
    return data / name / "corpus", [(row["claim"], row["documents"]) for row in rows]


def recall(data: Path, work: Path, sample: int) -> Iterator[str]:
    """How often the right document is among the first few."""
    corpora = {"KorQuAD": korquad(data, work)} | {name: claims(data, name) for name in ("checkcovid", "wice")}
    with closing(Database(work / "recall.db")) as database:
        encoders = Encoders(load(Settings), database)
        for name, (folder, questions) in corpora.items():
            shelf = Shelf(database, encoders, paths=[folder])
            asked = random.Random(0).sample(questions, min(sample, len(questions)))
            ranks = []
            for query, gold in asked:
                found = [
                    str(source.url).rpartition("/")[2] for source in shelf.sources_for(query, max(DEPTHS))
                ]
                ranks.append(next((rank for rank, file in enumerate(found, 1) if file in gold), None))
            shares = (
                sum(rank is not None and rank <= depth for rank in ranks) / len(ranks) for depth in DEPTHS
            )
            figures = ", ".join(f"@{depth} {share:.1%}" for depth, share in zip(DEPTHS, shares, strict=True))
            yield f"{name}: {len(asked)} queries, recall {figures}"


def scaling(data: Path, sample: int, files: int) -> Iterator[str]:
    """A folder and one a tenth of its size. Each file has six sentences from checkcovid."""
    folder, questions = claims(data, "checkcovid")
    sentences = [
        line for file in sorted(folder.iterdir()) for line in file.read_text("utf-8").splitlines()[1:]
    ]
    asked = [query for query, _ in random.Random(0).sample(questions, min(sample, 20))]
    encoders = Encoders(load(Settings))
    encoders.embedder.embed(["Loading the model is not part of any figure."])
    for size in (files // 10, files):
        with (
            tempfile.TemporaryDirectory() as scratch,
            closing(Database(Path(scratch) / ".db" / "a.db")) as database,
        ):
            chance = random.Random(size)
            for number in range(size):
                (Path(scratch) / f"{number}.txt").write_text(" ".join(chance.sample(sentences, 6)), "utf-8")
            started = time.process_time()
            Shelf(database, encoders, paths=[Path(scratch)])
            indexing = time.process_time() - started
            scans, answers = [], []
            for query in asked:
                started = time.process_time()
                shelf = Shelf(database, encoders, paths=[Path(scratch)])
                scans.append(time.process_time() - started)
                shelf.search(query, 10)
                answers.append(time.process_time() - started)
        yield (
            f"{size:,} files, CPU seconds: indexing {indexing:.1f}, first question {answers[0]:.2f}, "
            f"median question {statistics.median(answers):.2f}, "
            f"of which scanning {statistics.median(scans):.3f}"
        )


def main() -> None:
    """Run one measurement."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measurement", choices=("recall", "scaling"))
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--sample", type=int, default=300, help="queries for each corpus")
    parser.add_argument("--files", type=int, default=10_000, help="in the larger folder, for scaling")
    parser.add_argument("--work", type=Path, help="a folder in which to keep indexes and embeddings")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        data = arguments.shared / "data"
        if arguments.measurement == "recall":
            lines = recall(data, arguments.work or Path(scratch), arguments.sample)
        else:
            lines = scaling(data, arguments.sample, arguments.files)
        for line in lines:
            print(line, flush=True)


if __name__ == "__main__":
    main()
