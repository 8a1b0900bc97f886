"""The segments that wait for their meaning, and the meaning of the parts of long shots."""

import json
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from framehound.descriptors.descriptor import Descriptor
from framehound.store.database import Store


class Part(NamedTuple):
    """A range of a segment, and the encoded meaning of its key frame."""

    segment: int
    start: float
    end: float
    value: bytes


class Waiting(NamedTuple):
    """A segment without a vector. A picture has no times, and its key frame is its page."""

    segment: int
    content: int
    start: float | None
    end: float | None
    key_frame: int
    key_frames: list[int]


def waiting_segments(store: Store, descriptor: Descriptor) -> list[Waiting]:
    """In order of content and time."""
    rows = store.read(
        "SELECT id, content, start_time, end_time, key_frame, key_frames FROM segments"
        " WHERE NOT EXISTS (SELECT 1 FROM descriptions"
        " WHERE segment = segments.id AND descriptor = ? AND version = ?)"
        " ORDER BY content, start_frame",
        [descriptor.name, descriptor.version],
    )
    return [Waiting._make([*row, json.loads(key_frames)]) for *row, key_frames in rows]


def thumbnail_of(store: Store, segment: int) -> bytes:
    return bytes(store.read("SELECT webp FROM thumbnails WHERE segment = ?", [segment])[0][0])


def write_parts(connection: sqlite3.Connection, version: int, parts: Iterable[Part]) -> None:
    connection.executemany(
        "INSERT INTO meaning_parts (version, segment, start_time, end_time, value)"
        " VALUES (?, ?, ?, ?, ?)",
        [(version, *part) for part in parts],
    )


def read_parts(store: Store, version: int) -> list[Part]:
    rows = store.read(
        "SELECT segment, start_time, end_time, value FROM meaning_parts WHERE version = ?",
        [version],
    )
    return [Part(*row) for row in rows]
