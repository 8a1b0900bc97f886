"""Many stills in one run, on all cores."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from framehound.indexing.walk import Walk
from framehound.indexing.workers import WorkerDiedError, Workers
from framehound.matching.catalog import Catalog
from framehound.matching.locate import locate
from framehound.matching.sources import Sources
from framehound.media.kinds import kind_of
from framehound.records.errors import NotVisualError, UnreadableFileError
from framehound.records.matches import Answer
from framehound.records.scope import Scope
from framehound.store.database import Store

_STILLS_PER_WORKER = 12  # Fewer do not repay a worker's start.


def stills_in(paths: Iterable[str], library: Path) -> list[str]:
    """The files that were named, and the pictures in the folders that were."""
    stills: list[str] = []
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112
            walk = Walk([path], (), library)
            stills += filter(_may_be_picture, sorted(walk.files))
            stills += [problem.path for problem in walk.problems]  # Each gets its error.
        else:
            stills.append(path)
    return stills


def locate_each(
    store: Store, catalog: Catalog, stills: Sequence[str], scope: Scope, exact: bool, cores: int
) -> Iterator[Answer]:
    """An answer for each still, in order. One that cannot be read gets an `error`."""
    cores = min(cores, len(stills) // _STILLS_PER_WORKER)
    if cores < 2:
        yield from map(partial(_answer, store, catalog, scope, exact), stills)
        return
    catalog.pieces()  # Built once here, and not by every worker.
    with Workers(cores) as workers:
        futures = [workers.submit(_answer_in_worker, store.folder, scope, exact, s) for s in stills]
        for still, future in zip(stills, futures, strict=True):
            try:
                yield future.result()
            except WorkerDiedError as error:
                yield Answer(still, False, [], error=str(error))


def _may_be_picture(path: str) -> bool:
    try:
        return kind_of(path) == "picture"
    except UnreadableFileError as error:
        return not isinstance(error, NotVisualError)


def _answer(store: Store, catalog: Catalog, scope: Scope, exact: bool, still: str) -> Answer:
    try:
        with Sources(store, catalog) as sources:
            return locate(sources, still, scope, exact)
    except UnreadableFileError as error:
        return Answer(still, False, [], error=error.reason)


def _answer_in_worker(folder: Path, scope: Scope, exact: bool, still: str) -> Answer:
    return _answer(*_opened(folder), scope, exact, still)


@cache
def _opened(folder: Path) -> tuple[Store, Catalog]:
    store = Store(folder)
    return store, Catalog(store)
