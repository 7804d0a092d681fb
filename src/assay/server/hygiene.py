"""Refusing, once for every route, values that JSON can carry but that cannot be stored or sent back."""

import math
import re
from contextlib import suppress

from fastapi import Request
from starlette.requests import HTTPConnection

from assay.errors import InputError, NotFoundError

_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_LARGEST_NUMBER = 2**53  # past this a browser reads another number


async def refuse_unstorable(request: Request) -> None:
    """Look through the address and any JSON body."""
    if _UNSTORABLE.search(request.scope["path"]):
        raise NotFoundError("server.not_found")
    values: list[object] = list(request.query_params.values())
    if is_json(request):
        # The route says what is wrong with a body that does not parse.
        with suppress(ValueError, RecursionError):
            values.append(await request.json())
    refuse_values(values)


def is_json(request: HTTPConnection) -> bool:
    """Whether the body is declared to be JSON."""
    return request.headers.get("content-type", "").partition(";")[0].strip().lower().endswith("json")


def refuse_values(values: list[object]) -> None:
    """Raise at the first NUL, lone surrogate or outsize number, however deep."""
    while values:
        value = values.pop()
        if isinstance(value, dict):
            values += [*value, *value.values()]
        elif isinstance(value, list):
            values += value
        elif isinstance(value, str) and (found := _UNSTORABLE.search(value)):
            raise InputError("server.bad_character", character=f"U+{ord(found[0]):04X}")
        elif isinstance(value, int | float) and (abs(value) > _LARGEST_NUMBER or math.isnan(value)):
            raise InputError("server.value_out_of_range")
