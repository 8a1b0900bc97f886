"""Paths: what each one points to, and whether it is within reach."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from framehound.records.files import FileState, IndexedFile, Place, Sighting
from framehound.records.litter import is_litter
from framehound.records.scope import Scope
from framehound.store.database import Store

# Matches a path and all below it, with the parameters from `under`.
UNDER = "(path = ? OR (path >= ? AND path < ?))"
_EVERYWHERE = Scope()


class KnownFile(NamedTuple):
    """A path as it was last seen, on the drive mounted at `volume`."""

    sighting: Sighting
    content: int | None
    state: FileState
    volume: str
    problem: str | None = None


def under(folder: str) -> tuple[bytes, bytes, bytes]:
    prefix = os.fsencode(folder.rstrip(os.sep) + os.sep)
    return os.fsencode(folder), prefix, prefix[:-1] + bytes([prefix[-1] + 1])


def known_files(store: Store, folder: str) -> list[KnownFile]:
    """The file at `folder`, or all below it."""
    return [_known(row) for row in store.read(f"SELECT * FROM files WHERE {UNDER}", under(folder))]


def all_known_files(store: Store) -> list[KnownFile]:
    return [_known(row) for row in store.read("SELECT * FROM files")]


def has_files(store: Store, folder: str) -> bool:
    return bool(store.read(f"SELECT 1 FROM files WHERE {UNDER} LIMIT 1", under(folder)))


def files_of(store: Store, content: int) -> list[KnownFile]:
    return [_known(row) for row in store.read("SELECT * FROM files WHERE content = ?", [content])]


def places(store: Store, content: int, scope: Scope = _EVERYWHERE) -> list[Place]:
    """Where results show a content: its paths in `scope`, those within reach first."""
    found = [
        Place(file.sighting.path, _missing_folder(file))
        for file in files_of(store, content)
        if file.state != "deleted" and file.sighting.path in scope
    ]
    return sorted(found, key=lambda place: (place.offline is not None, place.path))


def readable_path(store: Store, content: int) -> str | None:
    """A path at which the content can be decoded now: within reach, and unchanged since."""
    sightings = (file.sighting for file in files_of(store, content) if not file.problem)
    return next((sighting.path for sighting in sightings if is_unchanged(sighting)), None)


def is_unchanged(sighting: Sighting) -> bool:
    try:
        now = Path(sighting.path).stat()
    except OSError:
        return False
    return (now.st_size, now.st_mtime_ns) == (sighting.size, sighting.modified_ns)


def indexed_files(store: Store) -> Iterator[IndexedFile]:
    """Every video and picture, by path, read a page at a time."""
    last = b""
    while rows := store.read(
        "SELECT path, key, kind, contents.size, width, height, frames, duration, state FROM files "
        "JOIN contents ON id = content WHERE state != 'deleted' AND path > ? "
        "ORDER BY path LIMIT 1000",
        [last],
    ):
        for last, key, kind, size, width, height, frames, duration, state in rows:
            path, offline = os.fsdecode(last), state == "offline"
            yield IndexedFile(path, key, kind, size, width, height, frames, duration, offline)


def write_file(
    connection: sqlite3.Connection,
    sighting: Sighting,
    volume: str,
    content: int | None,
    problem: str | None = None,
) -> None:
    path, size, modified_ns, changed_ns = sighting
    state = "deleted" if problem and content is not None else "online"
    connection.execute(
        "REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
            os.fsencode(path),
            content,
            size,
            modified_ns,
            state,
            os.fsencode(volume),
            problem,
            changed_ns,
        ],
    )


def set_state(connection: sqlite3.Connection, paths: Iterable[str], state: FileState) -> None:
    connection.executemany(
        "UPDATE files SET state = ? WHERE path = ?", [(state, os.fsencode(path)) for path in paths]
    )


def clear_problem(connection: sqlite3.Connection, path: str) -> None:
    """For an unreadable file that is gone. Its size no longer vouches for its old content."""
    connection.execute(
        "UPDATE files SET problem = NULL, size = -1 WHERE path = ?", [os.fsencode(path)]
    )


def drop_files(connection: sqlite3.Connection, paths: Iterable[str]) -> None:
    connection.executemany("DELETE FROM files WHERE path = ?", [[os.fsencode(p)] for p in paths])


def _known(row: sqlite3.Row) -> KnownFile:
    path, volume = os.fsdecode(row["path"]), os.fsdecode(row["volume"])
    sighting = Sighting(path, row["size"], row["modified_ns"], row["changed_ns"])
    return KnownFile(sighting, row["content"], row["state"], volume, row["problem"])


def _missing_folder(file: KnownFile) -> str | None:
    """The drive to plug in, or else the topmost part of the path that is gone."""
    path = Path(file.sighting.path)
    if os.path.exists(path):  # noqa: PTH110 (Path.exists raises where permission is denied)
        return None
    if not os.path.ismount(file.volume):
        return file.volume
    gone = [part for part in [path, *path.parents] if not os.path.lexists(part)]
    topmost = gone[-1] if gone else path
    return str(topmost.parent if is_vacant(topmost.parent) else topmost)


def is_vacant(folder: Path) -> bool:
    """Whether `folder` is gone, or as empty as a mount point without its drive."""
    try:
        with os.scandir(folder) as entries:
            return all(is_litter(entry.name) for entry in entries)
    except OSError:
        return True
