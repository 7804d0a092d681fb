"""Text to token ids."""

from pathlib import Path

from tokenizers import Tokenizer


class Tokens:
    """A model's tokenizer. Threads may share it."""

    def __init__(self, path: Path) -> None:
        tokenizer = Tokenizer.from_file(str(path))
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self.vocabulary_size = self._tokenizer.get_vocab_size()
        self._opening, self._closing = self._tokenizer.encode("").ids

    def count(self, text: str) -> int:
        """How many tokens the text takes, without the marks around it."""
        return len(self._ids(text))

    def single(self, text: str, limit: int) -> list[int]:
        """One text as the model reads it, cut at the end to fit."""
        return [self._opening, *self._ids(text)[: limit - 2], self._closing]

    def pair(self, premise: str, hypothesis: str, limit: int) -> list[int]:
        """Two texts. The premise is cut to fit; the hypothesis only if it would leave almost no room."""
        first, second, room = self._ids(premise), self._ids(hypothesis), limit - 3
        second = second[: room - min(len(first), room // 4)]
        return [self._opening, *first[: room - len(second)], self._closing, *second, self._closing]

    def _ids(self, text: str) -> list[int]:
        # JSON can carry half of a surrogate pair, which UTF-8 cannot.
        whole = text.encode(errors="replace").decode()
        return self._tokenizer.encode(whole, add_special_tokens=False).ids
