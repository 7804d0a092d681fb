"""Waiting for slow things side by side, and for each of them only once."""

import threading
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Future
from functools import partial
from typing import Generic, TypeVar

from assay.errors import SourceError

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_background(call: Callable[[], Result]) -> Future[Result]:
    """Start a call on a thread that, unlike a pool's, never holds up Ctrl-C or the program's exit."""
    future: Future[Result] = Future()
    threading.Thread(target=_settle, args=(future, call), daemon=True).start()
    return future


def side_by_side(call: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """The call's result for each item, in the time that the slowest takes."""
    futures = [in_background(partial(call, item)) for item in items]
    return [future.result() for future in futures]


def attempt(call: Callable[[], Result]) -> Result | SourceError:
    """A call's result, or the reason that there is none, so that one failure leaves the others standing."""
    try:
        return call()
    except SourceError as error:
        return error


class Once(Generic[Result]):
    """Remembers each key's result or error. Threads that ask meanwhile wait for the first."""

    def __init__(self, *, keep_errors: bool = True) -> None:
        self._keep_errors = keep_errors
        self._lock = threading.Lock()
        self._futures: dict[Hashable, Future[Result]] = {}

    def get(self, key: Hashable, call: Callable[[], Result]) -> Result:
        """What `call` gave the first time that this key was asked for."""
        mine: Future[Result] = Future()
        with self._lock:
            future = self._futures.setdefault(key, mine)
        if future is mine:
            _settle(future, call)
            if future.exception() and not self._keep_errors:
                del self._futures[key]
        return future.result()


def _settle(future: Future[Result], call: Callable[[], Result]) -> None:
    try:
        future.set_result(call())
    except BaseException as error:  # raised again for whoever waits
        future.set_exception(error)
