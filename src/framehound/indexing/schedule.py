"""Keeps the workers busy with files and stretches, and hands back one outcome for each file."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from framehound.indexing.tasks import Finished, finish_file, run_stretch, start_file
from framehound.records.files import Sighting


class ElasticExecutor(Executor):
    """Workers on other machines. `cores` follows them as they come and go."""

    cores = 1


@dataclass
class _Job:
    """One file. `parts` has a slot for each stretch of a long video."""

    sighting: Sighting
    parts: list[bytes | None] = field(default_factory=list)
    ended: bool = False


class _Task(NamedTuple):
    job: _Job
    call: Callable[[], Any]
    stretch: int | None = None


class Schedule:
    """Files go in by `add`; `outcomes` yields each one's analysis, or the error that ended it."""

    def __init__(self, executor: Executor, cores: int, file_count: int) -> None:
        self._executor = executor
        self._cores = cores
        # Threads inside a decoder scale worse than processes, so they only get spare cores.
        self._cores_per_file = max(1, cores // max(1, file_count))
        self._waiting: deque[_Task] = deque()
        self._running: dict[Future[Any], _Task] = {}
        self._split: dict[Sighting, _Job] = {}

    @property
    def _most_tasks(self) -> int:
        executor = self._executor
        return 2 * (executor.cores if isinstance(executor, ElasticExecutor) else self._cores)

    @property
    def has_room(self) -> bool:
        return len(self._waiting) + len(self._running) < self._most_tasks

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting or self._running)

    @property
    def bytes_in_finished_stretches(self) -> float:
        return sum(
            job.sighting.size * (1 - job.parts.count(None) / len(job.parts))
            for job in self._split.values()
        )

    def add(self, sighting: Sighting) -> None:
        call = partial(start_file, sighting.path, self._cores_per_file)
        self._waiting.append(_Task(_Job(sighting), call))
        self._submit()

    def outcomes(self) -> Iterator[tuple[Sighting, Finished | BaseException]]:
        """Wait for at least one task, and yield the files that have ended."""
        for future in wait(self._running, return_when=FIRST_COMPLETED).done:
            task = self._running.pop(future)
            outcome = None if task.job.ended else future.exception() or future.result()
            if isinstance(outcome, Finished | BaseException):
                task.job.ended = True
                self._split.pop(task.job.sighting, None)
                yield task.job.sighting, outcome
            elif isinstance(outcome, list):
                self._add_stretches(task.job, outcome)
            elif outcome is not None:
                self._collect(task, outcome)
        self._submit()

    def _add_stretches(self, job: _Job, stretches: list[bytes]) -> None:
        job.parts = [None] * len(stretches)
        self._split[job.sighting] = job
        threads = max(1, self._cores_per_file // len(stretches))
        for number, stretch in enumerate(stretches):
            call = partial(run_stretch, job.sighting.path, stretch, number == 0, threads)
            self._waiting.append(_Task(job, call, number))

    def _collect(self, task: _Task, part: bytes) -> None:
        assert task.stretch is not None
        job = task.job
        job.parts[task.stretch] = part
        if None not in job.parts:
            call = partial(finish_file, job.sighting.path, list(filter(None, job.parts)))
            self._waiting.appendleft(_Task(job, call))

    def _submit(self) -> None:
        while self._waiting and len(self._running) < self._most_tasks:
            task = self._waiting.popleft()
            if not task.job.ended:
                self._running[self._executor.submit(task.call)] = task
