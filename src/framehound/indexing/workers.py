"""Worker processes, of which each can crash, hang or be killed without harming the others.

The standard pools fail every pending task when one worker dies, and import the user's main
script again. These workers start from this module, and end when their input closes.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar

from framehound.records.errors import FramehoundError, UsageError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class WorkerDiedError(FramehoundError):
    """The process ended while it ran a task."""


def core_count(jobs: int | None = None) -> int:
    """How many cores to use: `jobs`, or all that this process may."""
    if jobs is not None and jobs < 1:
        raise UsageError(f"jobs must be at least 1, not {jobs}")
    if sys.platform == "linux":
        return jobs or len(os.sched_getaffinity(0))
    return jobs or os.cpu_count() or 1


class Workers(Executor):
    """Runs importable functions in up to `count` processes, which start when first needed."""

    def __init__(self, count: int) -> None:
        self._threads = ThreadPoolExecutor(count, "framehound-worker", _leave_ctrl_c_to_parent)
        self._closing = False
        self._idle: queue.SimpleQueue[subprocess.Popen[bytes]] = queue.SimpleQueue()
        self._processes: list[subprocess.Popen[bytes]] = []

    def submit(
        self,
        function: Callable[Arguments, Result],
        /,
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Future[Result]:
        return self._threads.submit(self._call, (function, arguments, keywords))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Drop the tasks that are left. Workers hold no state, so they are simply killed."""
        self._closing = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in self._processes:
            process.kill()
        self._threads.shutdown()
        for process in self._processes:
            process.kill()
            with suppress(OSError, ValueError):
                process.communicate()

    def _call(self, task: object) -> Any:
        process = self._free_process()
        assert process.stdin and process.stdout
        try:
            pickle.dump(task, process.stdin)
            process.stdin.flush()
            result, error = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            process.kill()
            raise WorkerDiedError("the decoder crashed or stopped responding") from None
        self._idle.put(process)
        if error:
            raise error
        return result

    def _free_process(self) -> subprocess.Popen[bytes]:
        """One that died while idle, perhaps for lack of memory, must not cost the next file."""
        with suppress(queue.Empty):
            while (process := self._idle.get_nowait()).poll() is not None:
                pass
            return process
        return self._start()

    def _start(self) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "framehound.indexing.worker_main"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._processes.append(process)
        if self._closing:
            process.kill()
        return process


def _leave_ctrl_c_to_parent() -> None:
    """Workers inherit this mask from the thread that starts them. On Windows a group does it."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
