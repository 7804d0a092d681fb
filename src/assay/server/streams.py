"""Stored events, sent as server-sent events."""

import asyncio
import time
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Header, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event
from starlette.responses import StreamingResponse

from assay.errors import OutsideError
from assay.store import events

_POLL_SECONDS = 0.15  # events may come from any process, so the database is the only thing to watch
_KEEPALIVE_SECONDS = 15
_BATCH = 200
_MOST = 2**31 - 1


class EventStream(StreamingResponse):
    """A stream of server-sent events."""

    media_type = "text/event-stream"


def streams(event: Any) -> dict[str, Any]:
    """A route's options, for one that sends `event`: a union of records with an `event` name and `data`."""
    description = "Server-sent events. Each is described here by its `event` name and its `data`."
    return {"response_class": EventStream, "responses": {200: {"model": event, "description": description}}}


@dataclass(frozen=True)
class Follower:
    """A reader of events, and the last one that it has seen."""

    request: Request
    seen: int

    def follow(self, stream: str, ends_with: Collection[str]) -> EventStream:
        """Send what follows, until the latest event is one of `ends_with` or the stream is empty."""
        return EventStream(self._send(stream, ends_with), headers={"X-Accel-Buffering": "no"})

    async def _send(self, stream: str, ends_with: Collection[str]) -> AsyncIterator[bytes]:
        seen, last_sent = self.seen, time.monotonic()
        while not self.request.app.state.stopping.is_set():
            try:
                batch, last = await run_in_threadpool(self.read, stream, seen)
            except OutsideError:
                return  # the reader reconnects, and is then told why
            for event in batch:
                yield format_sse_event(event=event.name, data_str=event.data, id=str(event.number))
                seen, last_sent = event.number, time.monotonic()
            if len(batch) == _BATCH:
                continue
            if last is None or last in ends_with:
                return
            if time.monotonic() - last_sent > _KEEPALIVE_SECONDS:
                yield KEEPALIVE_COMMENT
                last_sent = time.monotonic()
            await asyncio.sleep(_POLL_SECONDS)

    def read(self, stream: str, seen: int) -> tuple[list[events.Event], str | None]:
        """The events after one, and the name of the latest."""
        with self.request.app.state.runtime.database.read() as connection:
            return events.after(connection, stream, seen, _BATCH), events.last_name(connection, stream)


async def _follower(
    request: Request,
    last_event_id: Annotated[int, Header(alias="Last-Event-ID", ge=0, le=_MOST)] = 0,
    after: Annotated[int, Query(ge=0, le=_MOST, description="For a client that cannot set the header.")] = 0,
) -> Follower:
    return Follower(request, max(last_event_id, after))


Following = Annotated[Follower, Depends(_follower)]
