"""How often something may happen: a token bucket for each key, in this process's memory."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable

_MOST_KEYS = 50_000


class Rates:
    """A minute's worth may come at once, and then it refills evenly."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._used: OrderedDict[str, tuple[float, float]] = OrderedDict()  # how much, and as of when

    def take(self, key: str, per_minute: int) -> int:
        """Count one, and return 0; or count nothing, and return the seconds to wait."""
        with self._lock:
            now = self._clock()
            used, then = self._used.pop(key, (0.0, now))
            used = max(0.0, min(used, per_minute) - (now - then) * per_minute / 60)
            over = used + 1 - per_minute
            self._used[key] = (used if over > 0 else used + 1, now)
            if len(self._used) > _MOST_KEYS:
                self._used.popitem(last=False)
            return math.ceil(over * 60 / per_minute) if over > 0 else 0

    def give_back(self, key: str) -> None:
        """Uncount one."""
        with self._lock:
            if key in self._used:
                used, then = self._used[key]
                self._used[key] = (max(0.0, used - 1), then)
