"""Contents: writing an analysis, and reading it back."""

import json
import os
import sqlite3
from typing import TYPE_CHECKING

from framehound.records.analysis import Analysis, DescribedSegment
from framehound.records.files import Content, Sighting
from framehound.store.database import Store
from framehound.store.files import is_unchanged

if TYPE_CHECKING:
    from framehound.records.timeline import Timeline

_SELECT = "SELECT id, key, kind, contents.size, width, height, frames, duration FROM contents"


def content_by_id(store: Store, content: int) -> Content | None:
    return _first(store.read(f"{_SELECT} WHERE id = ?", [content]))


def content_by_key(store: Store, key: str) -> Content | None:
    return _first(store.read(f"{_SELECT} WHERE key = ?", [key]))


def content_at(store: Store, path: str) -> Content | None:
    """What the library knows `path` to hold, unless the file has been changed since."""
    rows = store.read("SELECT * FROM files WHERE path = ? AND problem IS NULL", [os.fsencode(path)])
    if not rows:
        return None
    sighting = Sighting(path, rows[0]["size"], rows[0]["modified_ns"])
    if os.path.lexists(path) and not is_unchanged(sighting):
        return None
    return content_by_id(store, rows[0]["content"])


def contents_with_hash(store: Store, sample_hash: str) -> list[int]:
    return [
        row[0] for row in store.read("SELECT id FROM contents WHERE sample_hash = ?", [sample_hash])
    ]


def timeline_of(store: Store, content: int) -> "Timeline":
    from framehound.records.timeline import Timeline

    [row] = store.read("SELECT timeline FROM contents WHERE id = ?", [content])
    return Timeline.from_bytes(row[0])


def segments_of(store: Store, content: int) -> list[DescribedSegment]:
    """A content's segments in order, with their thumbnails and without their descriptions."""
    rows = store.read(
        "SELECT * FROM segments JOIN thumbnails ON segment = id WHERE content = ? "
        "ORDER BY start_frame",
        [content],
    )
    return [
        DescribedSegment(
            kind=row["kind"],
            start_frame=row["start_frame"],
            end_frame=row["end_frame"],
            start=row["start_time"],
            end=row["end_time"],
            key_frame=row["key_frame"],
            key_frames=tuple(json.loads(row["key_frames"])),
            scene=row["scene"],
            setup=row["setup"],
            thumbnail=row["webp"],
            descriptions=[],
        )
        for row in rows
    ]


def write_content(
    connection: sqlite3.Connection, sample_hash: str, size: int, analysis: Analysis
) -> int:
    """Store an analysis as a new content, and return its id."""
    [content] = connection.execute(
        "INSERT INTO contents VALUES (NULL, :key, :sample_hash, :size, :kind, :width, :height, "
        ":frames, :duration, :damage, :timeline) RETURNING id",
        {
            **vars(analysis),
            "key": _free_key(connection, sample_hash),
            "sample_hash": sample_hash,
            "size": size,
        },
    ).fetchone()
    for segment in analysis.segments:
        _write_segment(connection, content, segment)
    connection.executemany(
        "INSERT INTO anchors VALUES (NULL, ?, ?, ?)",
        [(content, *anchor) for anchor in analysis.anchors],
    )
    connection.executemany(
        "INSERT INTO miniatures VALUES (?, ?, ?)", [(content, *run) for run in analysis.miniatures]
    )
    return int(content)


def drop_unused_contents(connection: sqlite3.Connection) -> None:
    """Erase the contents that no path points to, with all that belongs to them."""
    connection.execute(
        "DELETE FROM contents WHERE NOT EXISTS (SELECT 1 FROM files WHERE content = contents.id)"
    )


def _write_segment(connection: sqlite3.Connection, content: int, segment: DescribedSegment) -> None:
    row = connection.execute(
        "INSERT INTO segments VALUES (NULL, :content, :kind, :start_frame, :end_frame, :start, "
        ":end, :key_frame, :key_frames, :scene, :setup)",
        {**vars(segment), "content": content, "key_frames": json.dumps(segment.key_frames)},
    ).lastrowid
    connection.execute("INSERT INTO thumbnails VALUES (?, ?)", [row, segment.thumbnail])
    connection.executemany(
        "INSERT INTO descriptions VALUES (NULL, ?, ?, ?, ?)",
        [(row, *description) for description in segment.descriptions],
    )


def _free_key(connection: sqlite3.Connection, sample_hash: str) -> str:
    """The hash itself, or a numbered form for files that differ only between the samples."""
    key, number = sample_hash, 1
    while connection.execute("SELECT 1 FROM contents WHERE key = ?", [key]).fetchone():
        number += 1
        key = f"{sample_hash}-{number}"
    return key


def _first(rows: list[sqlite3.Row]) -> Content | None:
    return Content(*rows[0]) if rows else None
