"""The ways in which a call to a model fails."""

import re
from typing import Literal
from urllib.parse import unquote, urlsplit

from assay.config.models import Model
from assay.errors import OutsideError

_LONGEST_QUOTATION = 300
# Providers quote a wrong key back with only its middle masked.
_KEY_LIKE = re.compile(r"\b(?:sk-|AIza)[\w*.-]{6,}|[\w-]*\*{4,}[\w-]*")

Cause = Literal[
    "budget",
    "allowance",
    "rate_limited",
    "quota",
    "unavailable",
    "timeout",
    "rejected",
    "window",
    "blocked",
    "invalid",
    "unfinished",
    "no_picture",
]


class ModelSetupError(OutsideError):
    """A key or a model's name is wrong. Falling back would hide that, so it ends the run."""


class CallFailedError(OutsideError):
    """A model gave nothing usable this time. The run goes on without it."""

    def __init__(
        self, cause: Cause, /, *, model: str, retry_after: float | None = None, **values: object
    ) -> None:
        super().__init__(f"brain.model_{cause}", model=model, **values)
        self.cause = cause
        self.retry_after = retry_after


def safe_words(words: str, model: Model) -> str:
    """A provider's message, short, on one line and without secrets."""
    password = urlsplit(model.url).password or ""
    for secret in (model.key.get_secret_value() if model.key else "", password, unquote(password)):
        if secret:
            # A short stand-in key, such as "ollama", is hidden only where it stands alone.
            pattern = re.escape(secret) if len(secret) >= 8 else rf"\b{re.escape(secret)}\b"
            words = re.sub(pattern, "[hidden]", words)
    words = _KEY_LIKE.sub("[hidden]", words[: _LONGEST_QUOTATION * 4])
    printable = "".join(character if character.isprintable() else " " for character in words)
    return " ".join(printable.split())[:_LONGEST_QUOTATION].rstrip(".")
