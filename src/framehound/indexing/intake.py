"""Takes new and changed files into the library, one transaction for each."""

import sqlite3
from collections import deque
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor

from framehound.indexing.identity import known_content, sample_hash
from framehound.indexing.presence import volume_of
from framehound.indexing.schedule import Schedule
from framehound.indexing.tasks import Finished
from framehound.records.errors import FramehoundError, NotVisualError, UnreadableFileError
from framehound.records.files import IndexReport, Problem, Sighting
from framehound.records.progress import OnProgress, Progress
from framehound.store.contents import write_content
from framehound.store.database import Store
from framehound.store.files import KnownFile, is_unchanged, write_file
from framehound.store.tags import carry_tags
from framehound.store.words import write_words

# The size stored for a file that the next run must try again. No real file has it.
_TRY_AGAIN = -1


class Intake:
    """Recognizes or analyzes files. `known` is what their paths pointed to before."""

    def __init__(self, store: Store, known: Mapping[str, KnownFile], report: IndexReport) -> None:
        self._store = store
        self._known = known
        self._report = report
        self._queue: deque[Sighting] = deque()
        self._hashes: dict[Sighting, str] = {}
        # Files that wait for the analysis of another file with their hash.
        self._twins: dict[str, list[Sighting]] = {}
        self._bytes_done = 0

    def run(
        self, files: Sequence[Sighting], executor: Executor, cores: int, on_progress: OnProgress
    ) -> None:
        # The largest go first, so that the cores run out of work together.
        self._queue.extend(sorted(files, key=lambda file: (-file.size, file.path)))
        total = sum(file.size for file in files)
        schedule = Schedule(executor, cores, len(files))
        while self._queue or schedule.is_busy:
            done = self._bytes_done + schedule.bytes_in_finished_stretches
            on_progress(Progress("Indexing", done, total, "bytes"))
            if self._queue and schedule.has_room:
                self._admit(self._queue.popleft(), schedule)
                continue
            for sighting, outcome in schedule.outcomes():
                self._settle(sighting, outcome)
        on_progress(Progress("Indexing", total, total, "bytes"))

    def _admit(self, sighting: Sighting, schedule: Schedule) -> None:
        try:
            hashed = sample_hash(sighting)
            content = known_content(self._store, sighting, hashed)
        except OSError as error:
            self._refuse(sighting, error)
            return
        if content is not None:
            with self._store.writing() as connection:
                self._point(connection, sighting, content)
            self._report.recognized += 1
        elif hashed in self._twins:
            self._twins[hashed].append(sighting)
        else:
            self._hashes[sighting], self._twins[hashed] = hashed, []
            schedule.add(sighting)

    def _settle(self, sighting: Sighting, outcome: Finished | BaseException) -> None:
        hashed = self._hashes.pop(sighting)
        self._queue.extend(self._twins.pop(hashed))
        if not is_unchanged(sighting):
            outcome = FramehoundError("it changed while it was read; index it again")
        if isinstance(outcome, BaseException):
            self._refuse(sighting, outcome)
            return
        with self._store.writing() as connection:
            content = write_content(connection, hashed, sighting.size, outcome.analysis)
            write_words(connection, content, outcome.words)
            self._point(connection, sighting, content)
        self._report.analyzed += 1
        if damage := outcome.analysis.damage:
            self._report.problems.append(Problem(sighting.path, f"partial: {damage}"))

    def _point(self, connection: sqlite3.Connection, sighting: Sighting, content: int) -> None:
        before = self._known.get(sighting.path)
        if before and before.content not in (None, content):
            carry_tags(connection, before.content, content)
        write_file(connection, sighting, volume_of(sighting.path), content)
        self._bytes_done += sighting.size

    def _refuse(self, sighting: Sighting, error: BaseException) -> None:
        self._bytes_done += sighting.size
        reason = None if isinstance(error, NotVisualError) else _reason(error)
        if reason:
            self._report.problems.append(Problem(sighting.path, reason))
        if not isinstance(error, UnreadableFileError):
            sighting = sighting._replace(size=_TRY_AGAIN)
        # The earlier content stays linked, so that its tags outlive a failed edit.
        before = self._known.get(sighting.path)
        with self._store.writing() as connection:
            content = before.content if before else None
            write_file(connection, sighting, volume_of(sighting.path), content, reason)


def _reason(error: BaseException) -> str:
    if isinstance(error, UnreadableFileError):
        return error.reason
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return str(error) if isinstance(error, FramehoundError) else f"unexpected error: {error!r}"
