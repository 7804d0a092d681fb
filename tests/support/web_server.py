"""A web server on loopback whose pages a test writes."""

import json
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass
class Request:
    path: str
    query: dict[str, str]
    headers: Message


@dataclass
class Reply:
    """An iterable body is sent piece by piece, with no stated length. With no status it is the raw answer."""

    body: str | bytes | Iterable[bytes] = b""
    status: int | None = 200
    content_type: str = "text/html; charset=utf-8"
    headers: dict[str, str] = field(default_factory=dict)


def as_json(value, status=200, headers=None):
    return Reply(json.dumps(value), status, "application/json", headers or {})


def redirect(location, status=302):
    return Reply(status=status, headers={"Location": location})


def article(title, *paragraphs, head=""):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return (
        f"<!doctype html><html><head><meta charset='utf-8'><title>{title}</title>{head}</head>"
        f"<body><article><h1>{title}</h1>{body}</article></body></html>"
    )


class WebServer:
    """Use it in a `with`. A path that was not added answers 404; one that ends in `*` is a prefix."""

    def __init__(self, tls=None):
        self.requests = []
        self.closing = threading.Event()  # for pages that stall: wait on it instead of sleeping
        self._routes = {}
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.answer = self._answer
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def add(self, path, page):
        """Serve HTML, bytes, a Reply, or a function from a Request to one of those. Gives the address."""
        self._routes[path] = page
        return self.url + path

    def asked(self, prefix):
        """The requests so far whose path starts so."""
        return [request for request in self.requests if request.path.startswith(prefix)]

    def _answer(self, request):
        self.requests.append(request)
        prefixes = [
            path for path in self._routes if path.endswith("*") and request.path.startswith(path[:-1])
        ]
        path = request.path if request.path in self._routes else max(prefixes, key=len, default=None)
        page = self._routes.get(path, Reply("Not found", 404, "text/plain"))
        page = page(request) if callable(page) else page
        return page if isinstance(page, Reply) else Reply(page)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        parts = urlsplit(self.path)
        reply = self.server.answer(Request(unquote(parts.path), dict(parse_qsl(parts.query)), self.headers))
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        with suppress(OSError):  # the client hung up
            if reply.status:
                self.send_response(reply.status)
                length = {"Content-Length": str(len(body))} if isinstance(body, bytes) else {}
                for name, value in {"Content-Type": reply.content_type, **length, **reply.headers}.items():
                    self.send_header(name, value)
                self.end_headers()
            for piece in [body] if isinstance(body, bytes) else body:
                self.wfile.write(piece)

    def log_message(self, *_):
        pass
