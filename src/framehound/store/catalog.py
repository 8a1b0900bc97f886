"""What search needs to know of segments: which exist, of what kind, and where they are."""

import json
import sqlite3
import struct
from collections.abc import Iterable, Sequence

import numpy as np

from framehound.records.arrays import Integers
from framehound.records.scope import Scope
from framehound.store.database import Store
from framehound.store.files import UNDER, under

# An entry of the catalog. A picture's duration is NaN.
ENTRY = np.dtype([("content", "<i8"), ("duration", "<f4"), ("kind", "<i4")])
KIND_CODES = {"picture": 0, "shot": 1, "dissolve": 2, "fade": 3, "wipe": 4}
_PACKING = struct.Struct("<qfi")

_SEGMENTS = "SELECT segments.*, contents.key, frames FROM {} contents ON contents.id = content"


def revision(store: Store) -> int:
    """A number that changes whenever anything is committed, by this process or another."""
    return int(store.read("PRAGMA data_version")[0][0])


def newer_entries(store: Store, after: int, most: int) -> list[tuple[int, int, bytes]]:
    """The first `most` segments with an id above `after`, as rows for a `Piece`."""
    rows = store.read(
        "SELECT id, content, end_time - start_time, kind FROM segments "
        "WHERE id > ? ORDER BY id LIMIT ?",
        (after, most),
    )
    return [
        (id_, id_, _PACKING.pack(content, np.nan if length is None else length, KIND_CODES[kind]))
        for id_, content, length, kind in rows
    ]


def erased_segments(store: Store) -> Integers:
    return _ids(store, "SELECT group_concat(id) FROM erased_segments")


def deleted_contents(store: Store) -> Integers:
    """The contents whose every file was deleted."""
    return _ids(
        store,
        "SELECT group_concat(content) FROM files AS gone WHERE state = 'deleted' AND NOT EXISTS "
        "(SELECT 1 FROM files WHERE content = gone.content AND state != 'deleted')",
    )


def contents_under(store: Store, scope: Scope) -> Integers:
    """The contents with a path in `scope`, perhaps with repeats."""
    inside = " OR ".join([UNDER] * len(scope.inside)) or "TRUE"
    outside = " OR ".join([UNDER] * len(scope.outside)) or "FALSE"
    return _ids(
        store,
        "SELECT group_concat(content) FROM files "
        f"WHERE state != 'deleted' AND ({inside}) AND NOT ({outside})",
        [bound for folder in scope.inside + scope.outside for bound in under(folder)],
    )


def segment_rows(store: Store, segments: Iterable[int]) -> dict[int, sqlite3.Row]:
    """By id, the rows of those of `segments` that exist, with their content's key and frames."""
    source = "json_each(?) AS wanted CROSS JOIN segments ON segments.id = wanted.value CROSS JOIN"
    rows = store.read(_SEGMENTS.format(source), [json.dumps([int(id_) for id_ in segments])])
    return {row["id"]: row for row in rows}


def segment_rows_of(store: Store, content: int) -> list[sqlite3.Row]:
    """The same rows for all of a content's segments, in order."""
    sql = _SEGMENTS.format("segments JOIN") + " WHERE content = ? ORDER BY start_frame"
    return store.read(sql, [content])


def thumbnail_of(store: Store, segment: int) -> bytes | None:
    rows = store.read("SELECT webp FROM thumbnails WHERE segment = ?", [int(segment)])
    return rows[0][0] if rows else None


def _ids(store: Store, sql: str, parameters: Sequence[object] = ()) -> Integers:
    """One text of numbers is ten times as fast to read as a row for each."""
    return np.fromstring(store.read(sql, parameters)[0][0] or "", np.int64, sep=",")
