"""Show on a terminal what a slow command is at."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from corefscore.support import progress
from corefscore.support.messages import printable

if TYPE_CHECKING:
    from threading import Event

_PATIENCE_IN_SECONDS = 1.0
_SECONDS_BETWEEN_FRAMES = 0.1


@contextmanager
def progress_bar() -> Iterator[None]:
    """The bar is gone when this ends, so print only afterwards."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    from threading import Event, Thread

    finished = Event()
    painter = Thread(target=_paint_until, args=[finished], daemon=True)
    with suppress(RuntimeError):  # there may be no room for a thread
        painter.start()
    try:
        yield
    finally:
        finished.set()
        if painter.is_alive():
            painter.join()


def _paint_until(finished: "Event") -> None:
    if not finished.wait(_PATIENCE_IN_SECONDS):
        with suppress(OSError, MemoryError, ImportError):  # the work can do without a bar
            _paint(finished)


def _paint(finished: "Event") -> None:
    # Beside a busy thread, each file that an import opens would wait 5 ms for its turn.
    sys.setswitchinterval(1e-4)
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    sys.setswitchinterval(5e-3)

    class ConsoleWithCursor(Console):
        """A process that is killed or suspended could not bring a hidden cursor back."""

        def show_cursor(self, show: bool = True) -> bool:
            return False

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(
        *columns,
        console=ConsoleWithCursor(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        while not finished.is_set():
            label, share_done = progress.current
            for task in bar.task_ids:
                bar.remove_task(task)
            total = None if share_done is None else 100
            bar.add_task(printable(label), total=total, completed=int(100 * (share_done or 0)))
            finished.wait(_SECONDS_BETWEEN_FRAMES)
