"""Where the database is, by the settings."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from assay.config.settings import Settings
from assay.errors import InputError


def database_place(settings: Settings) -> Path | URL:
    """A SQLite file, or the address of a PostgreSQL database."""
    if settings.database_url is None:
        return settings.home / "assay.db"
    return parse_place(settings.database_url.get_secret_value())


def parse_place(address: str) -> Path | URL:
    """Read ASSAY_DATABASE_URL. An error never repeats it, because it holds a password."""
    address = address.strip()
    if not address.startswith("sqlite"):
        # Only the last "@" ends the password. Otherwise a part of it would be shown as the host.
        address = address.replace("@", "%40", max(0, address.count("@") - 1))
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise InputError("common.bad_database_url") from None
    backend = url.get_backend_name()
    if not url.database or backend not in ("sqlite", "postgres", "postgresql") or url.database == ":memory:":
        raise InputError("common.bad_database_url")
    if backend == "sqlite":
        return Path(url.database).expanduser().absolute()
    return url.set(drivername="postgresql+psycopg")
