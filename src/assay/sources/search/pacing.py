"""Keeping within a service's rate limit, across all of a process's threads and runs."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

_QUEUE_FACTOR = 3  # a queue that we made ourselves is no sign that the service is down


@dataclass(frozen=True, kw_only=True)
class Pace:
    """What a service allows."""

    interval: float  # seconds between requests, on average
    burst: int = 1  # requests that may go without that wait
    at_once: int = 1


class NoTurnError(Exception):
    """The wait for a turn would be too long."""


class Turnstile:
    """Lets requests through at a pace."""

    def __init__(
        self,
        pace: Pace,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._pace = pace
        self._clock = clock
        self._sleep = sleep
        self._places = threading.Semaphore(pace.at_once)
        self._lock = threading.Lock()
        self._due = self._closed_until = clock()

    @contextmanager
    def turn(self, patience: float) -> Iterator[None]:
        """Wait for a turn: `patience` seconds for a pause that the service asked for, longer in a queue."""
        latest = self._clock() + _QUEUE_FACTOR * patience
        if not self._places.acquire(timeout=_QUEUE_FACTOR * patience):
            raise NoTurnError
        try:
            now = self._clock()
            if self._closed_until - now > patience or not self.wait(latest - now):
                raise NoTurnError
            yield
        finally:
            self._places.release()

    def close_for(self, seconds: float) -> None:
        """Obey a service that asked for a pause."""
        with self._lock:
            self._closed_until = max(self._closed_until, self._clock() + seconds)

    def wait(self, patience: float) -> bool:
        """Wait until another request is allowed. False, at once, if that would take too long."""
        with self._lock:
            now = self._clock()
            start = max(now, self._closed_until, self._due - (self._pace.burst - 1) * self._pace.interval)
            if start - now > max(patience, 0):
                return False
            self._due = max(self._due, start) + self._pace.interval
        self._sleep(start - now)
        return True


_turnstiles: dict[tuple[str, Pace], Turnstile] = {}


def shared_turnstile(service: str, pace: Pace) -> Turnstile:
    """The process's one turnstile for a service at a pace."""
    return _turnstiles.setdefault((service, pace), Turnstile(pace))
