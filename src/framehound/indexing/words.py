"""Keeping the words of names, folders and sidecars current. They change while a file does not."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from framehound.analysis.sidecars import Sidecars, path_words
from framehound.records.words import FileWords
from framehound.store import settings
from framehound.store.database import Store
from framehound.store.words import KnownPath, known_paths, write_path_words

_PATHS_PER_COMMIT = 200

Change = tuple[KnownPath, bytes, FileWords]


def refresh_words(store: Store) -> None:
    """Read the names and sidecars that are new or have changed. Offline files keep theirs."""
    changes = _changes(store)
    while batch := list(islice(changes, _PATHS_PER_COMMIT)):
        with store.writing() as connection:
            for change in batch:
                write_path_words(connection, *change)


def _changes(store: Store) -> Iterator[Change]:
    by_folder = defaultdict(list)
    for known in known_paths(store):
        by_folder[os.path.dirname(known.path)].append(known)  # noqa: PTH120 (Path is slow)
    roots = set(settings.roots(store))
    for folder, paths in by_folder.items():
        with suppress(OSError):
            yield from _changes_in(Sidecars(folder), _telling_names(Path(folder), roots), paths)


def _changes_in(sidecars: Sidecars, folders: list[str], paths: list[KnownPath]) -> Iterator[Change]:
    for known in paths:
        beside = sidecars.of(known.path.rpartition(os.sep)[2], known.kind)
        sources = (known.path, known.content, folders, [*map(_size_and_time, beside)])
        stamp = hashlib.blake2b(ascii(sources).encode(), digest_size=8).digest()
        if stamp != known.stamp and known.state == "online":
            yield known, stamp, path_words(known.path, folders, beside)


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
