"""Keeping the words of names, folders and sidecars current. They change while a file does not."""

import hashlib
import os
import time
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from framehound.analysis.sidecars import Sidecars, path_words
from framehound.records.progress import OnProgress, Progress
from framehound.records.words import FileWords
from framehound.store import settings
from framehound.store.database import Store
from framehound.store.words import KnownPath, known_paths, write_path_words

_PATHS_PER_COMMIT = 200
# During a run, reading names rests this many times as long as it last took.
_REST = 30

Change = tuple[KnownPath, bytes, FileWords]


def refresh_words(store: Store, folders: Collection[str] | None = None) -> None:
    """Read the names and sidecars that are new or have changed, in `folders` or everywhere.

    Offline files keep theirs.
    """
    _read(store, known_paths(store, folders))


def reading_names(
    store: Store, folders: Collection[str] | None, on_progress: OnProgress
) -> OnProgress:
    """A listener for an index run, which reads the names and sidecars of new files as it goes."""
    due = 0.0

    def listen(progress: Progress) -> None:
        nonlocal due
        on_progress(progress)
        if (start := time.monotonic()) >= due:
            # Other files wait for the run's end, which tells a lost sidecar from a lost drive.
            _read(store, known_paths(store, folders, only_unread=True))
            due = start + (1 + _REST) * (time.monotonic() - start)

    return listen


def _read(store: Store, paths: list[KnownPath]) -> None:
    changes = _changes(store, paths)
    while batch := list(islice(changes, _PATHS_PER_COMMIT)):
        with store.writing() as connection:
            for change in batch:
                write_path_words(connection, *change)


def _changes(store: Store, paths: list[KnownPath]) -> Iterator[Change]:
    by_folder = defaultdict(list)
    for known in paths:
        by_folder[known.path[: known.path.rfind(os.sep) + 1]].append(known)
    roots = set(settings.roots(store))
    for folder, inside in by_folder.items():
        with suppress(OSError):
            yield from _changes_in(Sidecars(folder), _telling_names(Path(folder), roots), inside)


def _changes_in(sidecars: Sidecars, folders: list[str], paths: list[KnownPath]) -> Iterator[Change]:
    place = _digest(folders)
    for known in paths:
        beside = sidecars.of(known.path.rpartition(os.sep)[2], known.kind)
        stamp = place + known.content.to_bytes(5)
        if beside:
            stamp += _digest([*map(_size_and_time, beside)])
        if stamp != known.stamp and known.state == "online":
            yield known, stamp, path_words(known.path, folders, beside)


def _digest(sources: object) -> bytes:
    return hashlib.blake2b(ascii(sources).encode(), digest_size=8).digest()


def _telling_names(folder: Path, roots: set[str]) -> list[str]:
    """The names from the topmost added folder down. Those above it say nothing about a file."""
    chain = [*reversed(folder.parents), folder]
    top = next((index for index, part in enumerate(chain) if str(part) in roots), -1)
    return [part.name for part in chain[top:]]


def _size_and_time(path: Path) -> tuple[str, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return path.name, status.st_size, status.st_mtime_ns
