"""The meaning of the parts of long shots."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from framehound.store.database import Store


class Part(NamedTuple):
    """A range of a segment, and the encoded meaning of its key frame."""

    segment: int
    start: float
    end: float
    value: bytes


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
