"""Indexing behind the app: once at the start, and again whenever the page asks."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

from framehound.library import Library
from framehound.records.errors import FramehoundError
from framehound.records.files import IndexReport
from framehound.records.progress import Progress
from framehound.records.scope import Paths

OnOutcome = Callable[[IndexReport | FramehoundError], None]

_POLL_SECONDS = 0.2  # On Windows, Ctrl-C does not interrupt a wait.


@dataclass(frozen=True)
class IndexState:
    """`runs` counts the runs that have ended. `report` or `error` is the outcome of the last."""

    running: bool
    runs: int = 0
    progress: Progress | None = None
    report: IndexReport | None = None
    error: str | None = None


class Indexer:
    """The first run takes `paths`, and later ones all that was ever added."""

    def __init__(self, library: Library, stopping: threading.Event) -> None:
        self._library, self._stopping = library, stopping
        self._asked = threading.Event()
        self.state = IndexState(running=True)

    def ask(self) -> None:
        """Start a run, unless one is under way."""
        if not self.state.running:
            self.state = IndexState(running=True, runs=self.state.runs)
            self._asked.set()

    def work(self, paths: Paths, jobs: int | None, on_outcome: OnOutcome) -> None:
        """Index on this thread until the server stops."""
        on_outcome(self._run(paths, jobs))
        while not self._stopping.is_set():
            if self._asked.wait(_POLL_SECONDS):
                self._asked.clear()
                on_outcome(self._run((), jobs))

    def _run(self, paths: Paths, jobs: int | None) -> IndexReport | FramehoundError:
        ended = IndexState(running=False, runs=self.state.runs + 1)
        try:
            report = self._library.index(paths, jobs=jobs, on_progress=self._note)
        except FramehoundError as error:
            self.state = replace(ended, error=str(error))
            return error
        self.state = replace(ended, report=report)
        return report

    def _note(self, progress: Progress) -> None:
        if self._stopping.is_set():
            raise FramehoundError("the server is stopping")
        self.state = replace(self.state, progress=progress)
