"""Passwords, kept as Argon2id hashes."""

import secrets
import threading
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from assay.errors import InputError

SHORTEST = 10
LONGEST = 1_024

_hasher = PasswordHasher()
_turns = threading.BoundedSemaphore(2)  # each hash takes 64 MB


def hash_password(password: str) -> str:
    """Refuses one that is too short to be worth hashing."""
    if not SHORTEST <= len(_normal(password).decode(errors="replace")) <= LONGEST:
        raise InputError("accounts.bad_password", shortest=SHORTEST, longest=LONGEST)
    with _turns:
        return _hasher.hash(_normal(password))


def matches(password: str, hashed: str | None) -> bool:
    """With no hash it takes as long, so that timing does not tell which names exist."""
    against = hashed or _decoy()
    try:
        with _turns:
            return _hasher.verify(against, _normal(password))
    except (VerificationError, InvalidHashError):
        return False


def _normal(password: str) -> bytes:
    # One keyboard sends Hangul composed, and another in pieces.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")


@cache
def _decoy() -> str:
    return hash_password(secrets.token_urlsafe())
