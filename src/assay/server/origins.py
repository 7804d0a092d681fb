"""Keeping other sites' pages from driving the server."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers

from assay.errors import ForbiddenError


def is_loopback(host: str) -> bool:
    """Whether a name or address can only mean this machine."""
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.lower().rstrip(".") == "localhost"


def check_host(headers: Headers) -> None:
    """With no login, a site that points its own name at 127.0.0.1 must not count as this machine."""
    with suppress(ValueError):
        named = urlsplit(f"//{headers.get('host', '')}")
        if named.username is None and is_loopback(named.hostname or ""):
            return
    raise ForbiddenError("server.foreign_host")


def check_origin(headers: Headers, public_url: str | None) -> None:
    """A browser says which page is asking. A script says nothing, and passes."""
    origin = headers.get("origin")
    if origin is None:
        # An image or a script tag sends no Origin. Following a link is harmless, and stays allowed.
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if not is_foreign or headers.get("sec-fetch-mode") == "navigate":
            return
    else:
        host = headers.get("host", "").lower()
        ours = [f"http://{host}", f"https://{host}"]
        if public_url:
            ours.append("{0.scheme}://{0.netloc}".format(urlsplit(public_url.lower())))
        if origin.lower() in ours:
            return
    raise ForbiddenError("server.foreign_origin")
