"""Waiting for slow things side by side, and for each of them only once."""

import threading
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Future
from functools import partial
from typing import Generic, TypeVar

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


class Once(Generic[Result]):
    """Remembers each key's result or error. Threads that ask meanwhile wait for the first."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._futures: dict[Hashable, Future[Result]] = {}

    def get(self, key: Hashable, call: Callable[[], Result]) -> Result:
        """What `call` gave the first time that this key was asked for."""
        mine: Future[Result] = Future()
        with self._lock:
            future = self._futures.setdefault(key, mine)
        if future is mine:
            _settle(future, call)
        return future.result()


def _settle(future: Future[Result], call: Callable[[], Result]) -> None:
    try:
        future.set_result(call())
    except BaseException as error:  # raised again for whoever waits
        future.set_exception(error)
