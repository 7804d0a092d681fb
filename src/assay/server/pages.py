"""The web app: its files, and its one page at every other address."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

STATIC = Path(__file__).parent / "static"

_files = StaticFiles(directory=STATIC, check_dir=False)


async def serve_page(scope: Scope, receive: Receive, send: Send) -> None:
    """Answer a request that no route took."""
    response = await _find(scope)
    await response(scope, receive, send)


async def _find(scope: Scope) -> Response:
    path = scope["path"]
    if path.startswith("/api/") or scope["method"] not in ("GET", "HEAD") or "\0" in path:
        raise HTTPException(404)
    is_file = "." in path.rpartition("/")[2]
    response = await _files.get_response(_files.get_path(scope) if is_file else "index.html", scope)
    # A bundle's name changes with its content.
    is_bundle = is_file and path.startswith("/assets/")
    response.headers["Cache-Control"] = "max-age=31536000, immutable" if is_bundle else "no-cache"
    return response
