"""Read and write descriptors' values."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from framehound.descriptors.descriptor import Descriptor
from framehound.records.arrays import Floats, Integers
from framehound.records.descriptions import Description
from framehound.store.database import Store

BLOCK_ROWS = 4096


class Block(NamedTuple):
    """Segment ids, and a row of values for each."""

    segments: Integers
    values: Floats


def read_blocks(store: Store, descriptor: Descriptor) -> Iterator[Block]:
    """Every stored value of `descriptor`, decoded a few thousand at a time."""
    after = 0
    while rows := newer_values(store, descriptor, after, BLOCK_ROWS):
        after, segments, values = rows[-1][0], [row[1] for row in rows], [row[2] for row in rows]
        yield Block(np.array(segments, np.int64), descriptor.encoding.decode(values))


def newer_values(store: Store, descriptor: Descriptor, after: int, most: int) -> list[sqlite3.Row]:
    """The id, segment and value of the first `most` descriptions with an id above `after`."""
    return store.read(
        "SELECT id, segment, value FROM descriptions "
        "WHERE descriptor = ? AND version = ? AND id > ? ORDER BY id LIMIT ?",
        (descriptor.name, descriptor.version, after, most),
    )


def read_values(store: Store, descriptor: Descriptor, segments: Iterable[int]) -> dict[int, bytes]:
    """The stored values of those of `segments` that have one."""
    rows = store.read(
        "SELECT segment, descriptions.value FROM json_each(?) AS wanted CROSS JOIN descriptions "
        "ON segment = wanted.value AND descriptor = ? AND version = ?",
        (json.dumps([int(segment) for segment in segments]), descriptor.name, descriptor.version),
    )
    return {row["segment"]: row["value"] for row in rows}


def write_descriptions(
    connection: sqlite3.Connection, described: Iterable[tuple[int, Description]]
) -> None:
    """Store each description for its segment, unless that was forgotten or has one already."""
    connection.executemany(
        "INSERT OR IGNORE INTO descriptions (segment, descriptor, version, value) "
        "SELECT id, ?, ?, ? FROM segments WHERE id = ?",
        [(*description, segment) for segment, description in described],
    )


def undescribed(store: Store, descriptor: Descriptor) -> list[int]:
    """The segments that have no value of `descriptor`."""
    rows = store.read(
        "SELECT id FROM segments WHERE NOT EXISTS (SELECT 1 FROM descriptions "
        "WHERE segment = segments.id AND descriptor = ? AND version = ?) ORDER BY id",
        (descriptor.name, descriptor.version),
    )
    return [row[0] for row in rows]
