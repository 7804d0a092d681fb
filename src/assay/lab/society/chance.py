"""Choices that look random, and come out the same when a tick is repeated."""

import hashlib

_BYTES = 7  # fits a signed 64-bit column


def digest(text: str) -> int:
    """A hash that is the same in every process."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=_BYTES).digest())


def draw(*about: object) -> float:
    """A number from 0 up to 1 that depends only on what it is about."""
    return digest("|".join(map(str, about))) / (1 << 8 * _BYTES)
