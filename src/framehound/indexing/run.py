"""One run of `index`: walk, take in what changed, and note what is gone."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from framehound.indexing.intake import Intake
from framehound.indexing.presence import states_of_missing, volume_of
from framehound.indexing.walk import Walk
from framehound.indexing.words import reading_names, refresh_words
from framehound.indexing.workers import Workers
from framehound.media.signatures import reason_of
from framehound.records.errors import FramehoundError
from framehound.records.files import FileState, IndexReport, Problem, Sighting
from framehound.records.progress import OnProgress
from framehound.store import settings
from framehound.store.contents import drop_unused_contents
from framehound.store.database import Store
from framehound.store.files import (
    KnownFile,
    all_known_files,
    clear_problem,
    drop_files,
    has_files,
    known_files,
    set_state,
    write_file,
)


@contextmanager
def sole_indexer(store: Store) -> Iterator[None]:
    """Keeps two runs from deciding about the same files."""
    try:
        lock = FileLock(store.folder / "index.lock").acquire(timeout=0)
    except Timeout:
        raise FramehoundError(
            f"the library {store.folder} is being indexed already; try again when that has ended"
        ) from None
    except OSError as error:
        message = f"cannot write to the library {store.folder}: {reason_of(error)}"
        raise FramehoundError(message) from error
    with lock:
        yield


def check_paths(store: Store, paths: Sequence[str]) -> None:
    """Refuse a path that is not there, unless it is that of offline files."""
    for path in paths:
        try:
            os.lstat(path)
        except OSError as error:
            if not has_files(store, path):
                raise FramehoundError(f"cannot index {path}: {reason_of(error)}") from error


def index_paths(
    store: Store,
    paths: Sequence[str],
    excluded: Sequence[str],
    cores: int,
    on_progress: OnProgress,
    cluster: str | None = None,
) -> IndexReport:
    """Bring the library up to date with `paths`, or with all roots if there are none."""
    roots = _roots_to_walk(store, paths)
    walk = Walk(roots, excluded, store.folder)
    tops = {*roots, *walk.linked}
    known = _known_below(store, tops) if paths else all_known_files(store)
    by_path = {file.sighting.path: file for file in known}
    unchanged = {path for path, file in by_path.items() if _is_settled(file, walk)}
    with store.writing() as connection:
        set_state(connection, [p for p in unchanged if by_path[p].state != "online"], "online")

    report = IndexReport(problems=list(walk.problems), unchanged=len(unchanged))
    changed = [sighting for path, sighting in walk.files.items() if path not in unchanged]
    walked = tops if paths else None
    listener = reading_names(store, walked, on_progress) if changed else on_progress
    with _workers(cores, cluster) as workers:
        # A cluster's spare cores lie on other machines, so its decoders get one thread each.
        Intake(store, changed, by_path, report).run(workers, 1 if cluster else cores, listener)
    # The paths that files have moved from are no longer in the library.
    missing = [f for p, f in by_path.items() if p not in walk.files and has_files(store, p)]
    unlisted = [problem.path for problem in walk.problems]
    _note_missing(store, states_of_missing(missing, tops, unlisted), report)
    _note_unlisted(store, walk.problems, by_path)
    settings.drop_roots(store, [root for root in roots if not _is_known(store, root)])
    refresh_words(store, walked)
    return report


def _workers(cores: int, cluster: str | None) -> Executor:
    if cluster is None:
        return Workers(cores)
    from framehound.indexing.cluster import Cluster

    return Cluster(cluster)


def _roots_to_walk(store: Store, paths: Sequence[str]) -> list[str]:
    """`paths`, the roots inside them, and those that are gone: they may have moved there."""
    settings.add_roots(store, paths)
    given = set(map(Path, paths))
    return [
        root
        for root in settings.roots(store)
        if not paths
        or not given.isdisjoint([Path(root), *Path(root).parents])
        or not os.path.lexists(root)
    ]


def _is_known(store: Store, path: str) -> bool:
    return os.path.lexists(path) or has_files(store, path)


def _known_below(store: Store, tops: Iterable[str]) -> list[KnownFile]:
    return [file for top in tops for file in known_files(store, top)]


def _is_settled(file: KnownFile, walk: Walk) -> bool:
    """A file that could not be read is tried on every run: the cause may have passed."""
    return walk.files.get(file.sighting.path) == file.sighting and file.problem is None


def _note_unlisted(store: Store, places: Iterable[Problem], known: Mapping[str, KnownFile]) -> None:
    """Keep a folder that could not be looked into among the problems, until the next run."""
    with store.writing() as connection:
        for place in places:
            if place.path not in known or known[place.path].content is None:
                unseen = Sighting(place.path, 0, 0)
                write_file(connection, unseen, volume_of(place.path), None, place.reason)


def _note_missing(
    store: Store, states: Iterable[tuple[KnownFile, FileState]], report: IndexReport
) -> None:
    """Hide deleted files and mark offline ones. Both keep their analyses and tags."""
    changes = list(states)
    with store.writing() as connection:
        for file, state in changes:
            path = file.sighting.path
            if file.content is None:
                drop_files(connection, [path])
                continue
            if file.problem:
                clear_problem(connection, path)
            set_state(connection, [path], state)
            report.offline += state == "offline"
            report.deleted += state == "deleted" and file.state != "deleted"
        drop_unused_contents(connection)
