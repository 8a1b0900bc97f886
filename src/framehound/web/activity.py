"""The long requests that are running, so that the page can show their progress."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from framehound.records.errors import FramehoundError
from framehound.records.progress import OnProgress, Progress


@dataclass(frozen=True)
class Job:
    """`operation` is the id of the request's route, such as "duplicates"."""

    operation: str
    progress: Progress


class Activity:
    """A job ends at its next report once the server is `stopping`, or its client has left."""

    def __init__(self) -> None:
        self.stopping = threading.Event()
        self._running: dict[threading.Event, Job] = {}

    def running(self) -> list[Job]:
        return list(self._running.values())

    @contextmanager
    def watching(self, operation: str, abandoned: threading.Event) -> Iterator[OnProgress]:
        """A listener for one job."""

        def listen(progress: Progress) -> None:
            if self.stopping.is_set() or abandoned.is_set():
                raise FramehoundError("the request was broken off")
            self._running[abandoned] = Job(operation, progress)

        try:
            yield listen
        finally:
            self._running.pop(abandoned, None)
