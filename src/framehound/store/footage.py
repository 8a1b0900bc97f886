"""The keypoints and miniatures by which footage is recognized."""

import sqlite3
from collections.abc import Iterator

from framehound.records.analysis import Anchor, MiniatureRun
from framehound.store.database import Store


def anchors_of(store: Store, content: int) -> list[Anchor]:
    sql = "SELECT frame, keypoints FROM anchors WHERE content = ? ORDER BY frame"
    return [Anchor(*row) for row in store.read(sql, [content])]


def anchor_after(store: Store, content: int, frame: int) -> int | None:
    query = "SELECT MIN(frame) FROM anchors WHERE content = ? AND frame > ?"
    following: int | None = store.read(query, (content, frame))[0][0]
    return following


def keypoints_at(store: Store, content: int, frame: int) -> bytes:
    sql = "SELECT keypoints FROM anchors WHERE content = ? AND frame = ?"
    return b"".join(row[0] for row in store.read(sql, [content, frame]))


def miniature_runs(store: Store, content: int, start: int, end: int) -> list[MiniatureRun]:
    """The runs that hold the frames from `start` up to `end`."""
    rows = store.read(
        "SELECT start_frame, pixels FROM miniatures WHERE content = :content "
        "AND start_frame < :end AND start_frame >= (SELECT MAX(start_frame) FROM miniatures "
        "WHERE content = :content AND start_frame <= :start) ORDER BY start_frame",
        {"content": content, "start": start, "end": end},
    )
    return [MiniatureRun(*row) for row in rows]


def segment_around(store: Store, content: int, frame: int) -> tuple[range, int]:
    """The frames of the segment that holds `frame`, and its key frame."""
    [(start, end, key_frame)] = store.read(
        "SELECT start_frame, end_frame, key_frame FROM segments "
        "WHERE content = ? AND start_frame <= ? ORDER BY start_frame DESC LIMIT 1",
        [content, frame],
    )
    return range(start, end), key_frame


def thumbnail_around(store: Store, content: int, frame: int) -> bytes:
    """The thumbnail of the segment that holds `frame`."""
    [(webp,)] = store.read(
        "SELECT webp FROM segments JOIN thumbnails ON segment = id "
        "WHERE content = ? AND start_frame <= ? ORDER BY start_frame DESC LIMIT 1",
        [content, frame],
    )
    return bytes(webp)


def newest_content(store: Store) -> int:
    return int(store.read("SELECT COALESCE(MAX(id), 0) FROM contents")[0][0])


def contents_between(store: Store, after: int, last: int) -> Iterator[tuple[int, int]]:
    """The id and the number of frames of each content with an id in (after, last]."""
    sql = "SELECT id, frames FROM contents WHERE id > ? AND id <= ? ORDER BY id"
    return ((content, frames) for content, frames in store.read(sql, [after, last]))


def segment_extent(store: Store, segment: int) -> sqlite3.Row:
    """A segment's content, start, end, start frame, end frame and page; None where it has none."""
    return store.read(
        "SELECT content, start_time, end_time, IIF(is_video, start_frame, NULL), "
        "IIF(is_video, end_frame, NULL), IIF(NOT is_video AND frames > 1, start_frame, NULL) "
        "FROM segments JOIN (SELECT id AS content, frames, kind = 'video' AS is_video "
        "FROM contents) USING (content) WHERE id = ?",
        [segment],
    )[0]


def repeated_contents(store: Store) -> list[tuple[int, int]]:
    """The id and the number of frames of each content that several files hold."""
    rows = store.read(
        "SELECT content, frames FROM files JOIN contents ON id = content "
        "WHERE state != 'deleted' GROUP BY content HAVING COUNT(*) > 1"
    )
    return [(content, frames) for content, frames in rows]
