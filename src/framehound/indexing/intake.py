"""Takes new and changed files into the library, one transaction for each."""

import os
import sqlite3
from collections import deque
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor

from framehound.indexing.identity import Moves, known_content, sample_hash
from framehound.indexing.presence import volume_of
from framehound.indexing.schedule import Schedule
from framehound.indexing.tasks import Finished
from framehound.media.signatures import reason_of
from framehound.records.errors import (
    ClusterError,
    FramehoundError,
    NotVisualError,
    UnreadableFileError,
)
from framehound.records.files import IndexReport, Problem, Sighting
from framehound.records.progress import OnProgress, Progress
from framehound.store.basket import carry_basket
from framehound.store.contents import write_content
from framehound.store.database import Store
from framehound.store.files import KnownFile, drop_files, is_unchanged, write_file
from framehound.store.tags import carry_tags
from framehound.store.words import write_words

_TASTE = 200


class Intake:
    """Recognizes or analyzes files. `known` is what their paths pointed to before."""

    def __init__(
        self,
        store: Store,
        files: Sequence[Sighting],
        known: Mapping[str, KnownFile],
        report: IndexReport,
    ) -> None:
        self._store = store
        self._known = known
        self._report = report
        self._moves = Moves(store, files)
        # The largest go first, so that the cores run out of work together. A taste of the
        # smallest goes before them, so that there is soon something to search.
        self._queue = deque(sorted(files, key=lambda file: (-file.size, file.path)))
        self._queue.rotate(min(_TASTE, len(files) // 10))
        self._hashes: dict[Sighting, str] = {}
        # Files that wait for the analysis of another file with their hash.
        self._twins: dict[str, list[Sighting]] = {}
        self._bytes_done = 0

    def run(self, executor: Executor, cores: int, on_progress: OnProgress) -> None:
        total = sum(file.size for file in self._queue)
        schedule = Schedule(executor, cores, len(self._queue))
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
            self._recognize(sighting, content)
        elif hashed in self._twins:
            self._twins[hashed].append(sighting)
        else:
            self._hashes[sighting], self._twins[hashed] = hashed, []
            schedule.add(sighting)

    def _recognize(self, sighting: Sighting, content: int) -> None:
        before = self._known.get(sighting.path)
        same = before is not None and before.content == content
        with self._store.writing() as connection:
            if not same and (origin := self._moves.origin(sighting.path, content)):
                drop_files(connection, [origin])
            self._point(connection, sighting, content)
        self._report.unchanged += same
        self._report.recognized += not same

    def _settle(self, sighting: Sighting, outcome: Finished | BaseException) -> None:
        if isinstance(outcome, ClusterError):
            raise outcome
        hashed = self._hashes.pop(sighting)
        self._queue.extend(self._twins.pop(hashed))
        if not is_unchanged(sighting):
            outcome = FramehoundError("it is still being written; index it again when it is done")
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
        old = before.content if before else None
        if before and old is not None and old != content and not self._moves.went_elsewhere(before):
            carry_tags(connection, old, content)
            carry_basket(connection, old, content)
        write_file(connection, sighting, volume_of(sighting.path), content)
        self._bytes_done += sighting.size

    def _refuse(self, sighting: Sighting, error: BaseException) -> None:
        self._bytes_done += sighting.size
        if not os.path.lexists(sighting.path):
            self._report.problems.append(Problem(sighting.path, "it went away while it was read"))
            return
        # The earlier content stays linked, so that its tags outlive a failed edit.
        before = self._known.get(sighting.path)
        content = before.content if before else None
        quiet = isinstance(error, NotVisualError) and content is None
        reason = None if quiet else _reason(error)
        if reason:
            self._report.problems.append(Problem(sighting.path, reason))
        with self._store.writing() as connection:
            write_file(connection, sighting, volume_of(sighting.path), content, reason)


def _reason(error: BaseException) -> str:
    if isinstance(error, UnreadableFileError):
        return error.reason
    if isinstance(error, OSError):
        return reason_of(error)
    if isinstance(error, MemoryError):
        return "there is not enough memory to analyze it"
    return str(error) if isinstance(error, FramehoundError) else f"unexpected error: {error!r}"
