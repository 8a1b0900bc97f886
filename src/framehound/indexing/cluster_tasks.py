"""What a cluster's workers run. Nothing here imports Dask.

A worker hands each task to a process of its own, as a local run does. So a file that crashes or
hangs its decoder does not take the worker down, nor the other files that it is working on.
"""

import os
import pickle
import socket
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from framehound.indexing.workers import Workers, core_count
from framehound.media.signatures import reason_of
from framehound.records.errors import ClusterError

_GLIMPSED_BYTES = 1 << 16


class UnseenFileError(ClusterError):
    """A worker does not find the file that the writer found at the same path."""


class Glimpse(NamedTuple):
    """Enough of a file to tell it from a namesake. Times differ from one mount to another."""

    size: int
    checksum: int


def glimpse_of(path: str) -> Glimpse:
    with Path(path).open("rb") as file:
        return Glimpse(os.fstat(file.fileno()).st_size, zlib.crc32(file.read(_GLIMPSED_BYTES)))


@cache
def own_version() -> str:
    return version("framehound")


def run_task(writer_version: str, task: bytes) -> bytes:
    """A pickled result and error. Workers may join at any time, so every task checks its own."""
    if writer_version != own_version():
        raise ClusterError(
            f"a worker on {socket.gethostname()} runs Framehound {own_version()}, "
            f"but this is {writer_version}; install the same version on all machines"
        )
    path, glimpse, call = pickle.loads(task)
    _check_file(path, glimpse)
    with _processes.borrowed() as workers:
        future = workers.submit(call)
        error = future.exception()
    return pickle.dumps((None if error else future.result(), error))


def end_idle_processes() -> None:
    """Give the memory back after a run, unless another run is at work."""
    _processes.end_if_idle()


def _check_file(path: str, expected: Glimpse) -> None:
    try:
        if glimpse_of(path) == expected:
            return
        trouble = f"finds another file at {path}"
    except OSError as error:
        trouble = f"cannot read {path} ({reason_of(error)})"
    raise UnseenFileError(
        f"a worker on {socket.gethostname()} {trouble}; "
        "all workers must see the same files at the same paths"
    )


class _Processes:
    """The analysis processes of this worker, which its threads share."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._workers: Workers | None = None
        self._borrowers = 0

    @contextmanager
    def borrowed(self) -> Iterator[Workers]:
        with self._lock:
            workers = self._workers = self._workers or Workers(core_count())
            self._borrowers += 1
        try:
            yield workers
        finally:
            with self._lock:
                self._borrowers -= 1

    def end_if_idle(self) -> None:
        with self._lock:
            if self._workers and not self._borrowers:
                self._workers.shutdown()
                self._workers = None


_processes = _Processes()
