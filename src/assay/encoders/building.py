"""Turning a model's published files into a built folder."""

import hashlib
import json
from pathlib import Path

import numpy as np

from assay.encoders import built
from assay.encoders.bert import Bert
from assay.encoders.deberta import Deberta
from assay.encoders.graph import Graph
from assay.encoders.layers import Layers
from assay.encoders.model_files import FILES
from assay.encoders.tokens import Tokens
from assay.encoders.weights import UnusableModelError, Weights, read_json

_WORD_TABLE = "embeddings.word_embeddings.weight"


def read_architecture(role: built.Role, source: Path) -> Bert | Deberta:
    """Check the small files, which is worth doing before the large ones are fetched."""
    try:
        return Deberta(source) if role == "entailment" else Bert(source)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise UnusableModelError("encoders.damaged_file", file="config.json") from error


def build(role: built.Role, name: str, source: Path, target: Path) -> None:
    """Fill the empty folder `target` from the files in `source`."""
    architecture = read_architecture(role, source)
    weights = Weights(source, architecture.prefix)
    words, width = weights.shape(_WORD_TABLE)
    _write_tokenizer(source, target, words)
    with (target / built.WORDS_FILE).open("wb") as file:
        for rows in weights.in_pieces(_WORD_TABLE):
            file.write(rows.astype(np.float16).tobytes())
    with (target / built.TENSOR_FILE).open("wb") as file:
        graph = Graph(file)
        try:
            layers = Layers(graph, weights, architecture.config)
            output = architecture.write(layers, graph.input("words", np.float32, "tokens", width))
        except (LookupError, TypeError, ValueError, ArithmeticError) as error:
            raise UnusableModelError("encoders.mismatched_files") from error
    (target / built.GRAPH_FILE).write_bytes(graph.serialize(output))
    manifest = built.Manifest(
        version=f"{name}@{_fingerprint(role, source)}+{built.RECIPE}",
        max_tokens=architecture.max_tokens,
        width=width,
        sizes={path.name: path.stat().st_size for path in target.iterdir()},
    )
    (target / built.MANIFEST_FILE).write_text(manifest.model_dump_json(), encoding="utf-8")


def _write_tokenizer(source: Path, target: Path, words: int) -> None:
    """Copy the tokenizer, so that no text can spell one of its special tokens."""
    description = read_json(source, built.TOKENIZER_FILE)
    try:
        special = {token["content"] for token in description["added_tokens"] if token["special"]}
        description["added_tokens"] = [each for each in description["added_tokens"] if not each["special"]]
        if description["model"]["type"] == "Unigram":
            for entry in description["model"]["vocab"]:
                if entry[0] in special:
                    entry[0] = " " + entry[0]  # text reaches the vocabulary with its spaces replaced
        text = json.dumps(description, ensure_ascii=False, separators=(",", ":"))
    except (LookupError, TypeError) as error:
        raise UnusableModelError("encoders.damaged_file", file=built.TOKENIZER_FILE) from error
    del description
    (target / built.TOKENIZER_FILE).write_text(text, encoding="utf-8")
    try:
        size = Tokens(target / built.TOKENIZER_FILE).vocabulary_size
    except Exception as error:  # the library raises nothing narrower
        raise UnusableModelError("encoders.damaged_file", file=built.TOKENIZER_FILE) from error
    if size > words:
        raise UnusableModelError("encoders.mismatched_files")


def _fingerprint(role: built.Role, source: Path) -> str:
    whole = hashlib.sha256()
    for name in FILES[role]:
        with (source / name).open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()[:12]
