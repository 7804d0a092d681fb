"""What happens to every request before its route, and to every answer after it."""

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from assay.config.limits import MAX_FILE_BYTES
from assay.config.server import ServerSettings
from assay.server.dependencies import Identity
from assay.server.origins import check_host, check_origin
from assay.server.problems import TooLargeError, problem_for
from assay.store.tables.owners import LOCAL_OWNER

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data: blob:; "
        "font-src 'self'; connect-src 'self'; manifest-src 'self'; frame-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # a shared link's token must not travel to the sources that it opens
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Gate:
    """Checks where a request comes from, who sent it and how large it is."""

    def __init__(self, app: ASGIApp, settings: ServerSettings) -> None:
        self._app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request, answer = HTTPConnection(scope), _Answer(send)
        try:
            check_host(request.headers)
            check_origin(request.headers, self._settings.public_url)
            request.state.identity = Identity(owner=LOCAL_OWNER, name=LOCAL_OWNER, is_admin=True)
            await self._app(scope, _limited(request, receive, MAX_FILE_BYTES * 3 // 2), answer.send)
        except ClientDisconnect:
            pass
        except Exception as error:
            problem = problem_for(error, request)
            if answer.status is None:
                await problem(scope, receive, answer.send)


class _Answer:
    """Adds the headers that every answer has, unless its route set them."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self.status: int | None = None

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status = message["status"]
            headers = MutableHeaders(scope=message)
            for name, value in _HEADERS.items():
                headers.setdefault(name, value)
        await self._send(message)


def _limited(request: HTTPConnection, receive: Receive, most: int) -> Receive:
    """Refuses a body by its declared size at once, and by its real size as it arrives."""
    too_large = TooLargeError("server.too_large", megabytes=most / 2**20)
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    received = 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > most:
            raise too_large
        return message

    return counting
