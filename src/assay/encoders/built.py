"""A built model: a folder that holds everything needed to run it."""

from typing import Literal

from assay.config.records import Record

Role = Literal["entailment", "embedding"]

# Part of each folder's name and each version. Change it whenever a graph's outputs change.
RECIPE = 1

GRAPH_FILE = "graph.onnx"
TENSOR_FILE = "graph.tensors"
WORDS_FILE = "words.float16"
TOKENIZER_FILE = "tokenizer.json"
PIECES_FILE = "pieces.json"
MANIFEST_FILE = "manifest.json"


class Manifest(Record):
    """What a built folder holds."""

    version: str
    max_tokens: int
    width: int  # of a word's vector
    sizes: dict[str, int]  # of each file, to notice one that was cut short or removed
