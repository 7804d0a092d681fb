"""What happens to every request before its route, and to every answer after it."""

import logging
import time
from http import HTTPMethod

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from assay.server.hygiene import is_json
from assay.server.identities import LOCAL, Identity
from assay.server.origins import check_host, check_origin
from assay.server.problems import NotSignedInError, TooLargeError, problem_for
from assay.store.ids import new_id

_HEADERS = {
    # Inline styles are for Google's search suggestions, whose sandboxed frame inherits this policy.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data: blob:; font-src 'self'; connect-src 'self'; manifest-src 'self'; "
        "frame-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # a shared link's token must not travel to the sources that it opens
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_MEGABYTE = 2**20
_ENVELOPE_BYTES = 16_384  # the form or the JSON around a file
_STRANGERS_BYTES = _MEGABYTE

log = logging.getLogger(__name__)


class Gate:
    """Checks where a request comes from, who sent it and how large it is."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        request.state.identity, request.state.id = None, new_id()
        answer = _Answer(request, send)
        try:
            request.state.identity = await _admit(request)
            await self._app(scope, _limited(request, receive, request.state.identity), answer.send)
        except ClientDisconnect:
            pass
        except Exception as error:
            problem = problem_for(error, request)
            if not answer.has_begun:
                await problem(scope, receive, answer.send)


async def _admit(request: HTTPConnection) -> Identity | None:
    state, path = request.app.state, request.scope["path"]
    if state.doorkeeper is None:
        check_host(request.headers)
    check_origin(request.headers, state.settings.public_url)
    if state.doorkeeper is None:
        return LOCAL
    # The pages and the health check are the same for everyone.
    return await state.doorkeeper.admit(request) if path.startswith(("/api/", "/metrics")) else None


class _Answer:
    """Adds the headers that every answer has, unless its route set them, and reports it."""

    def __init__(self, request: HTTPConnection, send: Send) -> None:
        self._request = request
        self._send = send
        self._started = time.perf_counter()
        self.has_begun = False

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.has_begun = True
            headers = MutableHeaders(scope=message)
            for name, value in (*_HEADERS.items(), ("X-Request-ID", self._request.state.id)):
                headers.setdefault(name, value)
            self._report(message["status"])
        await self._send(message)

    def _report(self, status: int) -> None:
        scope, state = self._request.scope, self._request.state
        seconds = time.perf_counter() - self._started
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "OTHER"
        # The route's name and not the address, which may hold a shared link's token.
        route = getattr(scope.get("route"), "name", "none")
        self._request.app.state.metrics.observe(method, route, status, seconds)
        fields = {
            "request": state.id,
            "method": method,
            "route": route,
            "status": status,
            "milliseconds": round(seconds * 1000, 1),
            "user": state.identity and state.identity.owner,
        }
        log.log(logging.DEBUG if route == "health" else logging.INFO, "request", extra=fields)


def _limited(request: HTTPConnection, receive: Receive, identity: Identity | None) -> Receive:
    """Refuses a body by its declared size at once, and by its real size as it arrives."""
    most: float = _STRANGERS_BYTES
    refusal: Exception = NotSignedInError("server.not_signed_in")
    if identity:
        megabytes = identity.limits.upload_megabytes
        most = megabytes * _MEGABYTE * (4 / 3 if is_json(request) else 1) + _ENVELOPE_BYTES  # base64
        refusal = TooLargeError("server.too_large", megabytes=megabytes)
    if int(request.headers.get("content-length", 0)) > most:
        raise refusal
    received = 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > most:
            raise refusal
        return message

    return counting
