"""SentencePiece's unigram segmentation, over a plain dictionary.

For 250,000 pieces the `tokenizers` library builds a trie of 250 MB at every start, which takes a second.
So the library only normalises the text here, and this module splits it, into the same ids.
"""

import json
import math
from array import array
from functools import lru_cache
from pathlib import Path
from typing import Any

WORD_START = "▁"

_UNKNOWN_PENALTY = 10.0
_REMEMBERED_WORDS = 20_000
_LONGEST_REMEMBERED = 40


def is_plain_unigram(description: dict[str, Any]) -> bool:
    """Whether a tokenizer.json needs nothing that `Unigram` lacks."""
    model, splitter = description["model"], description["pre_tokenizer"] or {}
    steps = [step.get("type") for step in splitter.get("pretokenizers", [splitter])]
    return (
        model.get("type") == "Unigram"
        and model.get("unk_id") is not None
        and not model.get("byte_fallback")
        and not description["added_tokens"]
        and steps in (["Metaspace"], ["WhitespaceSplit", "Metaspace"])
    )


class Unigram:
    """Splits each word into the pieces whose scores have the highest sum."""

    def __init__(self, path: Path) -> None:
        saved = json.loads(path.read_bytes())
        self.size = len(saved["pieces"])
        self._ids = dict(zip(saved["pieces"], range(self.size), strict=True))
        self._scores = array("d", saved["scores"])
        self._longest = max(map(len, saved["pieces"]))
        self._unknown: int = saved["unknown"]
        self._unknown_score = min(self._scores) - _UNKNOWN_PENALTY
        self._split_again = lru_cache(_REMEMBERED_WORDS)(self._split)

    @staticmethod
    def save(model: dict[str, Any], path: Path) -> None:
        """Write the `model` part of a tokenizer.json in a form that loads quickly."""
        saved = {
            "pieces": [piece for piece, _ in model["vocab"]],
            "scores": [score for _, score in model["vocab"]],
            "unknown": model["unk_id"],
        }
        path.write_text(json.dumps(saved, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")

    def encode(self, normalized: str) -> list[int]:
        """The ids of a text in which `WORD_START` stands for each space."""
        first, *rest = normalized.split(WORD_START)
        ids = self._split(first)
        for word in rest:
            split = self._split_again if len(word) <= _LONGEST_REMEMBERED else self._split
            ids += split(WORD_START + word)
        return ids

    def _split(self, word: str) -> list[int]:
        best = [0.0] + [-math.inf] * len(word)
        steps = [(0, 0)] * len(best)  # for each end: where its best last piece starts, and that piece
        for start in range(len(word)):
            for end in range(start + 1, min(start + self._longest, len(word)) + 1):
                if (piece := self._ids.get(word[start:end])) is not None:
                    score = best[start] + self._scores[piece]
                elif end == start + 1:
                    piece, score = self._unknown, best[start] + self._unknown_score
                else:
                    continue
                if score > best[end]:
                    best[end], steps[end] = score, (start, piece)
        ids: list[int] = []
        end = len(word)
        while end:
            end, piece = steps[end]
            if piece != self._unknown or ids[-1:] != [piece]:  # a run of unknown characters is one token
                ids.append(piece)
        return ids[::-1]
