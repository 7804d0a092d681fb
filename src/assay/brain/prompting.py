"""Turning a request into messages that fit a model's window."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any

from assay.brain.requests import Exchange, Picture, Prompt, Request, Shown
from assay.messages import Language, say

_RULES = Prompt("assay.brain", "rules")
TOKENS_PER_IMAGE = 1_600
_TOKENS_PER_MESSAGE = 12  # a chat template's marks
_SHORTEST_USEFUL_PASSAGE = 60
# What could close a fence, open another, or pass for a chat template's mark.
_TAG_OPENING = re.compile(r"<(?=\s*[/|｜]|[A-Za-z])")
_WORD = re.compile(r"[A-Za-z]+")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_SIGN = re.compile(r"[!-@\[-`{-~\n]")


@dataclass(frozen=True, kw_only=True)
class Conversation:
    """Messages that are ready to send."""

    instructions: str
    history: tuple[Exchange, ...]
    question: str
    images: Sequence[Picture]
    # A refused answer and the note that sends it back.
    correction: tuple[str, str] | None = None

    @property
    def tokens(self) -> int:
        """An estimate of their length."""
        texts = [self.instructions, self.question, *(self.correction or ())]
        texts += [text for turn in self.history for text in (turn.asked, turn.answered)]
        return sum(map(_message_tokens, texts)) + TOKENS_PER_IMAGE * len(self.images)


def estimate_tokens(text: str) -> int:
    """Errs high, since each model has its own tokenizer and some servers cut an overflow silently."""
    words = sum(math.ceil(len(word) / 4) for word in _WORD.findall(text))
    return words + len(_SIGN.findall(text)) + 2 * len(_NOT_ASCII.findall(text))


def clip(text: str, tokens: int) -> str:
    """The start of a text, within a number of tokens."""
    text = text[: max(0, tokens) * 8]
    while (size := estimate_tokens(text)) > max(0, tokens):
        text = text[: min(len(text) - 1, len(text) * max(0, tokens) // size)]
    return text


@cache
def prompt_text(prompt: Prompt, language: Language) -> str:
    """One prompt file."""
    path = files(prompt.package) / "prompts" / f"{prompt.name}.{language}.md"
    return path.read_text(encoding="utf-8").strip()


def fit(
    request: Request, schema: Mapping[str, Any], room: int, correction: tuple[str, str] | None = None
) -> tuple[Conversation, Shown] | None:
    """The request within `room` tokens, or None if even its first passage finds no place."""
    instructions = _instructions(request, schema)
    inputs = [fenced("input", "name", name, text) for name, text in request.inputs.items()]
    closing = say("brain.answer_now", request.language)

    def conversation(passages: Mapping[str, str], history: Sequence[Exchange]) -> Conversation:
        blocks = [fenced("passage", "id", name, text) for name, text in passages.items()]
        return Conversation(
            instructions=instructions,
            history=tuple(history),
            question="\n".join([*blocks, *inputs, closing]),
            images=request.images,
            correction=correction,
        )

    spare = room - conversation({}, ()).tokens
    recent = _latest_turns(request.history, spare // 3)
    passages = _passages_within(request, room - conversation({}, recent).tokens)
    if spare < 0 or (request.passages and not passages):
        return None
    fitted = conversation(passages, _latest_turns(request.history, room - conversation(passages, ()).tokens))
    given = [instructions, *request.inputs.values(), *passages.values()]
    given += [turn.asked for turn in fitted.history]
    return fitted, Shown(language=request.language, passages=passages, text="\n".join(given))


def _instructions(request: Request, schema: Mapping[str, Any]) -> str:
    task = Template(prompt_text(request.prompt, request.language)).substitute(request.values)
    # Servers use a schema to constrain sampling, but do not show it to the model.
    shape = json.dumps(_without_titles(schema), ensure_ascii=False, separators=(",", ":"))
    return f"{task}\n\n{Template(prompt_text(_RULES, request.language)).substitute(schema=shape)}"


def _without_titles(schema: object) -> object:
    if isinstance(schema, list):
        return [_without_titles(item) for item in schema]
    if not isinstance(schema, Mapping):
        return schema
    # A field may itself be called "title"; its value is then a schema, not a string.
    return {
        key: _without_titles(value)
        for key, value in schema.items()
        if not (key == "title" and isinstance(value, str))
    }


def fenced(tag: str, attribute: str, name: str, text: str) -> str:
    """Text as data, inside a tag that it cannot close."""
    return f'<{tag} {attribute}="{name}">{_TAG_OPENING.sub("‹", text)}</{tag}>'


def _message_tokens(text: str) -> int:
    return estimate_tokens(text) + _TOKENS_PER_MESSAGE


def _passages_within(request: Request, room: int) -> dict[str, str]:
    kept: dict[str, str] = {}
    for name in dict.fromkeys([*request.keep_first, *request.passages]):
        text = request.passages[name]
        size = estimate_tokens(fenced("passage", "id", name, text) + "\n")
        if size > room:
            # Half a passage can mislead, so one is cut only when the model would otherwise see none.
            if not kept and room >= _SHORTEST_USEFUL_PASSAGE:
                frame = estimate_tokens(fenced("passage", "id", name, "…") + "\n")
                kept[name] = clip(_TAG_OPENING.sub("‹", text), room - frame) + "…"
            break
        kept[name] = text
        room -= size
    return {name: kept[name] for name in request.passages if name in kept}


def _latest_turns(history: Sequence[Exchange], room: int) -> list[Exchange]:
    kept: list[Exchange] = []
    for turn in reversed(history):
        room -= _message_tokens(turn.asked) + _message_tokens(turn.answered)
        if room < 0:
            break
        kept.append(turn)
    return kept[::-1]
