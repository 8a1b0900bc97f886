"""A Dask cluster in the place of the local workers. This process stays the library's one writer.

Dask runs the tasks of a lost worker again. What is wrong with a file costs that file; what is
wrong with the cluster ends the run with a `ClusterError`.
"""

import asyncio
import pickle
import ssl
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import partial
from typing import Any

from framehound.indexing.cluster_tasks import (
    Glimpse,
    UnseenFileError,
    end_idle_processes,
    glimpse_of,
    own_version,
    run_task,
)
from framehound.indexing.schedule import ElasticExecutor
from framehound.indexing.workers import WorkerDiedError
from framehound.records.errors import ClusterError, FramehoundError, UsageError

try:
    import dask.config
    from distributed import Client, KilledWorker
except ImportError as error:
    raise ClusterError(
        'indexing on a cluster needs the cluster extra: pip install ".[cluster]" in the source'
    ) from error

SECONDS_FOR_SCHEDULER = 10.0
SECONDS_WITHOUT_WORKERS = 60.0
_SECONDS_BETWEEN_COUNTS = 0.5
# The stretches of a long video are sent back to be joined, which Dask would take for a mistake.
_SETTINGS = {"distributed.admin.large-graph-warning-threshold": "1TB"}


class Cluster(ElasticExecutor):
    """Runs a `Schedule`'s tasks, each a `partial` whose first argument is its file's path."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._client = _connect(address)
        self._loop = self._client.loop.asyncio_loop
        self._counting = asyncio.run_coroutine_threadsafe(self._count_cores(), self._loop)
        self._failure: asyncio.Future[ClusterError] = self._loop.create_future()

    def submit(self, call: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        task = partial(call, *arguments, **keywords)
        return asyncio.run_coroutine_threadsafe(self._run(task), self._loop)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """The scheduler drops the tasks of a client that has left."""
        self._counting.cancel()
        if self._client.status == "running":
            with suppress(OSError):
                self._client.run(end_idle_processes, on_error="ignore", callback_timeout=2)
        with suppress(OSError):
            self._client.close(timeout=2)

    async def _run(self, task: partial[Any]) -> Any:
        path = task.args[0]
        glimpse = glimpse_of(path)
        try:
            return await self._attempt(path, glimpse, task)
        except WorkerDiedError:
            # A machine that shuts down may end the decoder a moment before its worker.
            return await self._attempt(path, glimpse, task)

    async def _attempt(self, path: str, glimpse: Glimpse, task: partial[Any]) -> Any:
        sending = asyncio.ensure_future(self._send(pickle.dumps((path, glimpse, task))))
        await asyncio.wait([sending, self._failure], return_when=asyncio.FIRST_COMPLETED)
        if not sending.done():
            sending.cancel()
            raise self._failure.result()
        try:
            result, error = pickle.loads(sending.result())
        except UnseenFileError:
            if glimpse_of(path) == glimpse:
                raise
            raise FramehoundError("it changed while it was read") from None
        if error:
            raise error
        return result

    async def _send(self, task: bytes) -> Any:
        try:
            with dask.config.set(_SETTINGS):
                future = self._client.submit(run_task, own_version(), task, pure=False)
            return await future
        except ClusterError:
            raise
        except KilledWorker:
            raise FramehoundError("every worker that took it died") from None
        except (CancelledError, OSError):
            raise self._scheduler_lost() from None
        except Exception as error:
            if self._client.status != "running":
                raise self._scheduler_lost() from None
            raise ClusterError(
                f"the cluster cannot run Framehound's tasks ({error}); install "
                f"framehound[cluster] {own_version()} on the scheduler and on all workers"
            ) from error

    async def _count_cores(self) -> None:
        """Follow workers that come and go, until none is left or the scheduler is gone."""
        last_seen = time.monotonic()
        while time.monotonic() - last_seen < SECONDS_WITHOUT_WORKERS:
            try:
                threads = await asyncio.wait_for(self._client.nthreads(), SECONDS_WITHOUT_WORKERS)
            except Exception:  # Dask has no one error for a connection that is gone.
                self._failure.set_result(self._scheduler_lost())
                return
            if threads:
                self.cores, last_seen = sum(threads.values()), time.monotonic()
            await asyncio.sleep(_SECONDS_BETWEEN_COUNTS)
        self._failure.set_result(
            ClusterError(
                f"the cluster at {self._address} has had no workers for "
                f"{SECONDS_WITHOUT_WORKERS:g} s; start some with `dask worker {self._address}`"
            )
        )

    def _scheduler_lost(self) -> ClusterError:
        return ClusterError(
            f"lost the scheduler at {self._address}; "
            "the finished files are kept, and the next run goes on from there"
        )


def _connect(address: str) -> Any:
    _check_address(address)
    try:
        return Client(address, timeout=SECONDS_FOR_SCHEDULER, set_as_default=False)
    except (OSError, RuntimeError) as error:
        cause = error.__cause__ or error
        advice = "; check the certificates" if isinstance(cause, ssl.SSLError) else ""
        raise ClusterError(
            f"cannot connect to a scheduler at {address}: {cause}{advice}"
        ) from error


def _check_address(address: str) -> None:
    """Without an address Dask would start a cluster of its own."""
    scheme, _, place = address.rpartition("://")
    host, _, port = place.rpartition(":")
    if scheme not in ("", "tcp", "tls") or not host or not port.isdecimal() or int(port) > 65535:
        raise UsageError(f"a cluster's address looks like tls://HOST:8786, not {address!r}")
    if scheme == "tls":
        for key in "ca-file", "client.cert":
            if not dask.config.get(f"distributed.comm.tls.{key}"):
                raise ClusterError(
                    f"for {address}, set distributed.comm.tls.{key} in Dask's settings"
                )
