"""One run of `index`: walk, take in what changed, and note what is gone."""

import os
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager

from filelock import FileLock, Timeout

from framehound.indexing.intake import Intake
from framehound.indexing.presence import states_of_missing
from framehound.indexing.walk import Walk
from framehound.indexing.workers import Workers
from framehound.records.errors import FramehoundError
from framehound.records.files import IndexReport
from framehound.records.progress import OnProgress
from framehound.store import settings
from framehound.store.contents import drop_unused_contents
from framehound.store.database import Store
from framehound.store.files import KnownFile, drop_files, files_of, known_files, set_state


@contextmanager
def sole_indexer(store: Store) -> Iterator[None]:
    """Keeps two runs from deciding about the same files."""
    try:
        lock = FileLock(store.folder / "index.lock").acquire(timeout=0)
    except Timeout:
        raise FramehoundError(
            f"the library {store.folder} is being indexed already; try again when that has ended"
        ) from None
    with lock:
        yield


def index_paths(
    store: Store, paths: Sequence[str], excluded: Sequence[str], cores: int, on_progress: OnProgress
) -> IndexReport:
    """Bring the library up to date with `paths`, or with all roots if there are none."""
    for path in paths:
        if not os.path.lexists(path) and not known_files(store, path):
            raise FramehoundError(f"cannot index {path}: there is no such file or folder")
    settings.add_roots(store, paths)
    roots = paths or settings.roots(store)
    walk = Walk(roots, settings.remember(store, "exclude", excluded), store.folder)
    known = {
        file.sighting.path: file
        for root in [*roots, *walk.linked]
        for file in known_files(store, root)
    }
    unchanged = {path for path, file in known.items() if walk.files.get(path) == file.sighting}
    with store.writing() as connection:
        set_state(connection, [p for p in unchanged if known[p].state != "online"], "online")

    report = IndexReport(problems=list(walk.problems), unchanged=len(unchanged))
    changed = [sighting for path, sighting in walk.files.items() if path not in unchanged]
    with Workers(cores) as workers:
        Intake(store, known, report).run(changed, workers, cores, on_progress)
    missing = [file for path, file in known.items() if path not in walk.files]
    _note_missing(store, missing, roots, walk, report)
    return report


def _note_missing(
    store: Store, missing: list[KnownFile], roots: Sequence[str], walk: Walk, report: IndexReport
) -> None:
    """Hide deleted files, mark offline ones, and drop the old paths of those that moved."""
    states = states_of_missing(missing, roots, [problem.path for problem in walk.problems])
    with store.writing() as connection:
        for file, state in states.items():
            path = file.sighting.path
            if file.content is None or _has_another_path(store, file, states):
                drop_files(connection, [path])
                continue
            set_state(connection, [path], state)
            report.offline += state == "offline"
            report.deleted += state == "deleted" and file.state != "deleted"
        drop_unused_contents(connection)


def _has_another_path(store: Store, file: KnownFile, missing: Container[KnownFile]) -> bool:
    assert file.content is not None
    return any(
        other.state == "online" and other not in missing for other in files_of(store, file.content)
    )
