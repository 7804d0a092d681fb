"""Reading a typed answer out of whatever a model wrote."""

import json
import re
import zlib
from collections.abc import Iterator
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from assay.brain.requests import Flaw
from assay.language.sentences import Span
from assay.messages import Language, say

Schema = TypeVar("Schema", bound=BaseModel)

_THOUGHT_END = re.compile(r"</(?:think|thinking|thought|reasoning)>", re.IGNORECASE)
_THOUGHT_START = re.compile(r"\s*<(?:think|thinking|thought|reasoning)>", re.IGNORECASE)
_OBJECT_START = re.compile(r'\{\s*["}]')
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
_MOST_OBJECTS = 50
_MOST_ERRORS = 5
# Prose shrinks to about half under zlib, and a table of figures to a fifth.
_LOOP_RATIO = 0.1
_SHORTEST_LOOP_BYTES = 400


def flaw(code: str, language: Language, /, **values: object) -> Flaw:
    """A flaw whose message is in the brain's catalogue."""
    return Flaw(code, say(f"brain.flaw_{code}", language, **values))


def parse(text: str, schema: type[Schema], language: Language) -> Schema | list[Flaw]:
    """The answer, even inside a code fence, after prose or after thoughts; or what is wrong with it."""
    answer = _without_thoughts(text).strip()
    if not answer:
        return [flaw("empty", language)]
    flaws: list[Flaw] = []
    # A model that corrects itself puts its final answer last.
    for span, fields in reversed(list(_objects(answer))):
        source = span.of(answer)
        if source != answer and not fields.keys() & schema.model_fields.keys():
            continue
        try:
            value = schema.model_validate_json(source)
        except ValidationError as error:
            flaws = flaws or _schema_flaws(error, language)
            continue
        return _noise(fields, language) or value
    return flaws or [flaw("repetition" if _is_loop(answer) else "not_json", language)]


def _without_thoughts(text: str) -> str:
    objects = [span for span, _ in _objects(text)]
    # Some chat templates open the thought themselves, so only its end is in the answer.
    for end in _THOUGHT_END.finditer(text):
        if not any(span.start < end.start() < span.end for span in objects):
            return text[end.end() :]
    return "" if _THOUGHT_START.match(text) else text


def _objects(text: str) -> Iterator[tuple[Span, dict[str, object]]]:
    """Each outermost JSON object. The inside of a broken one is not an answer."""
    position = 0
    for _ in range(_MOST_OBJECTS):
        if not (start := _OBJECT_START.search(text, position)):
            return
        try:
            fields, position = json.JSONDecoder().raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            position = max(error.pos, start.end())
        except (RecursionError, ValueError):
            return
        else:
            yield Span(start.start(), position), fields


def _schema_flaws(error: ValidationError, language: Language) -> list[Flaw]:
    return [
        flaw("schema", language, field=".".join(map(str, item["loc"])) or "JSON", error=item["msg"])
        for item in error.errors()[:_MOST_ERRORS]
    ]


def _noise(fields: dict[str, object], language: Language) -> list[Flaw]:
    texts = list(_strings(fields))
    if any(map(_is_loop, texts)):
        return [flaw("repetition", language)]
    return [flaw("control", language)] if any(map(_CONTROL.search, texts)) else []


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _is_loop(text: str) -> bool:
    data = text.encode(errors="replace")
    return len(data) >= _SHORTEST_LOOP_BYTES and len(zlib.compress(data)) < len(data) * _LOOP_RATIO
