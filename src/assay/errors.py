"""The errors that a user is shown: one line, a stable code and an exit status."""

from functools import partial
from typing import ClassVar, Literal

from assay.messages import Language, say

SourceFailure = Literal["source_not_found", "source_unreadable", "search_failed"]


class AssayError(Exception):
    """A failure with a known cause. `code` is stable; the wording is not."""

    exit_status: ClassVar[int] = 2

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values
        self.code = key.partition(".")[2]
        super().__init__(self.describe("en"))

    def describe(self, language: Language) -> str:
        """The cause, in one line."""
        values = {
            name: value.describe(language) if isinstance(value, AssayError) else value
            for name, value in self.values.items()
        }
        return " ".join(say(self.key, language, **values).split())

    def __reduce__(self) -> tuple[object, ...]:
        # Durable work stores a step's error, and the default would rebuild it from its wording.
        return partial(type(self), self.key, **self.values), ()


class InputError(AssayError):
    """What was given cannot be used."""


class NotFoundError(InputError):
    """No stored record has this id."""


class ConflictError(InputError):
    """It cannot be done in the state that things are in."""


class ForbiddenError(InputError):
    """The caller is known, and may not do this."""


class BusyError(AssayError):
    """Too much was asked at once. Its value `seconds` says when to try again."""

    exit_status = 3


class OutsideError(AssayError):
    """Something that Assay relies on failed: a model, the database, the disk."""

    exit_status = 3


class SourceError(InputError):
    """A document could not be had. For a cited source this becomes a verdict with `reason`."""

    reason: ClassVar[SourceFailure]


class SourceNotFoundError(SourceError):
    """Nothing is at that path, address or DOI."""

    reason = "source_not_found"


class SourceUnreadableError(SourceError):
    """Something is there, but its text cannot be read."""

    reason = "source_unreadable"


class SearchFailedError(SourceError):
    """A service did not answer, which is not the same as finding nothing."""

    reason = "search_failed"
