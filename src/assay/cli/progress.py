"""Progress, on standard error."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from assay.cli.terminal import console, is_unicode, printable

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_QUIET_SECONDS = 10


class Bars:
    """A bar for each task on a terminal. In a log, an occasional line for a task that takes long."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._display: Progress | None = None
        self._tasks: dict[str, TaskID] = {}
        self._last_line = time.monotonic()
        self._is_silent = False

    def report(self, label: str, done: int, total: int | None, *, task: str | None = None) -> None:
        """Move a task's bar, which goes away when it is full. A task is known by its label unless named."""
        with self._lock:
            if self._is_silent:
                return
            if sys.stderr.isatty():
                self._draw(task or label, printable(label), done, total)
            elif time.monotonic() - self._last_line > _QUIET_SECONDS:
                self._last_line = time.monotonic()
                print(printable(label) + (f" {done / total:.0%}" if total else ""), file=sys.stderr)

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Take the bars off the screen while something else is printed."""
        with self._lock:
            self.close()
            yield
            if self._display and self._tasks:
                self._display.start()

    def silence(self) -> None:
        """Show nothing from now on, since someone is typing."""
        with self._lock:
            self._is_silent = True
            self.close()

    def close(self) -> None:
        """Clear the bars."""
        with self._lock:
            if self._display:
                self._display.stop()

    def _draw(self, task: str, label: str, done: int, total: int | None) -> None:
        display = self._display = self._display or _new_display()
        if task not in self._tasks:
            self._tasks[task] = display.add_task(label, total=total)
        display.update(self._tasks[task], description=label, completed=done, total=total)
        if total is not None and done >= total:
            display.remove_task(self._tasks.pop(task))
        if self._tasks:
            display.start()
        else:
            display.stop()


def _new_display() -> "Progress":
    from rich import progress

    return progress.Progress(
        progress.SpinnerColumn("dots" if is_unicode(sys.stderr.encoding) else "line"),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(bar_width=24),
        progress.TaskProgressColumn(),
        console=console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
