"""Ids for stored records."""

import secrets


def new_id() -> str:
    """Short enough to type, and never mistaken for a flag."""
    return secrets.token_hex(6)
