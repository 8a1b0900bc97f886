"""The long jobs that are running, so that the page can show their progress."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from framehound.records.errors import FramehoundError
from framehound.records.progress import OnProgress, Progress


class Activity:
    """Once `stopping` is set, each job ends at its next report."""

    def __init__(self) -> None:
        self.stopping = threading.Event()
        self._running: dict[object, Progress] = {}

    def running(self) -> list[Progress]:
        return list(self._running.values())

    @contextmanager
    def watching(self) -> Iterator[OnProgress]:
        """A listener for one job."""
        job = object()

        def listen(progress: Progress) -> None:
            if self.stopping.is_set():
                raise FramehoundError("the server is stopping")
            self._running[job] = progress

        try:
            yield listen
        finally:
            self._running.pop(job, None)
