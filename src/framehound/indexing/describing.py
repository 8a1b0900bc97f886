"""Computes and keeps the descriptors that are too slow for every index run."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future

from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.table import rows_named
from framehound.indexing.key_pictures import Reel, framed, reels
from framehound.indexing.workers import WorkerDiedError, Workers, core_count
from framehound.records.descriptions import Description
from framehound.records.progress import OnProgress, Progress
from framehound.store.database import Store
from framehound.store.descriptions import write_descriptions

Described = list[tuple[int, Description]]

# Worker processes take about a second to start, so they join only a job that outlasts this.
_SECONDS_ALONE = 1.5
_SECONDS_BETWEEN_COMMITS = 1.0


def fill_segments(
    store: Store,
    descriptor: Descriptor,
    segments: Sequence[int],
    on_progress: OnProgress,
    cores: int | None = None,
) -> None:
    """Describe `segments`. What is done by then is kept if this is stopped."""
    waiting: Described = []
    done, last_commit = 0, time.monotonic()
    for described in _described(reels(store, segments), descriptor.name, core_count(cores)):
        waiting += described
        done += len(described)
        on_progress(Progress(f"Computing {descriptor.name}", done, len(segments)))
        if time.monotonic() - last_commit > _SECONDS_BETWEEN_COMMITS:
            _commit(store, waiting)
            waiting, last_commit = [], time.monotonic()
    _commit(store, waiting)


def describe_reel(reel: Reel, name: str) -> Described:
    """One descriptor's value for each key frame. Workers get its name, which always pickles."""
    [row] = rows_named(name)
    return [
        (key.segment, row.description(row.describe(framed(picture, row))))
        for key, picture in zip(reel.key_frames, reel.pictures(row.longest), strict=True)
    ]


def _described(waiting: Iterator[Reel], name: str, cores: int) -> Iterator[Described]:
    start = time.monotonic()
    for reel in waiting:
        yield describe_reel(reel, name)
        if cores > 1 and time.monotonic() - start > _SECONDS_ALONE:
            break
    with Workers(cores) as workers:
        running: deque[tuple[Reel, Future[Described]]] = deque()
        for reel in waiting:
            running.append((reel, workers.submit(describe_reel, reel, name)))
            if len(running) > 4 * cores:
                yield _outcome(*running.popleft(), name)
        yield from (_outcome(reel, future, name) for reel, future in running)


def _outcome(reel: Reel, future: Future[Described], name: str) -> Described:
    try:
        return future.result()
    except WorkerDiedError:
        return describe_reel(reel._replace(path=None), name)


def _commit(store: Store, described: Described) -> None:
    if described:
        with store.writing() as connection:
            write_descriptions(connection, described)
