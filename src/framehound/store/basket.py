"""The basket's rows. Like tags, they name a content and a time range, never a shot."""

import sqlite3
from typing import NamedTuple

from framehound.store.database import Store


class Entry(NamedTuple):
    content: int
    start: float | None
    end: float | None
    page: int | None


def read_entries(store: Store) -> dict[int, Entry]:
    """By id, in the basket's order."""
    rows = store.read(
        "SELECT id, content, start_time, end_time, page FROM basket ORDER BY position"
    )
    return {item: Entry(*entry) for item, *entry in rows}


def add_entry(store: Store, entry: Entry) -> int:
    """Append an entry unless the very same is there, and return its id."""
    with store.writing() as connection:
        same = connection.execute(
            "SELECT id FROM basket "
            "WHERE content = ? AND start_time IS ? AND end_time IS ? AND page IS ?",
            entry,
        )
        [item] = (
            same.fetchone()
            or connection.execute(
                "INSERT INTO basket SELECT NULL, IFNULL(MAX(position), 0) + 1, ?, ?, ?, ? "
                "FROM basket RETURNING id",
                entry,
            ).fetchone()
        )
    return int(item)


def set_range(store: Store, item: int, start: float | None, end: float | None) -> None:
    with store.writing() as connection:
        connection.execute(
            "UPDATE basket SET start_time = ?, end_time = ? WHERE id = ?", [start, end, item]
        )


def set_order(store: Store, items: list[int]) -> None:
    with store.writing() as connection:
        connection.executemany("UPDATE basket SET position = ? WHERE id = ?", enumerate(items))


def delete_entries(store: Store, items: list[int]) -> None:
    with store.writing() as connection:
        connection.executemany("DELETE FROM basket WHERE id = ?", [[item] for item in items])


def carry_basket(connection: sqlite3.Connection, old_content: int, new_content: int) -> None:
    """Follow an edit of the only file that holds `old_content`, before its path is repointed."""
    connection.execute(
        "UPDATE basket SET content = :new WHERE content = :old "
        "AND (SELECT COUNT(*) FROM files WHERE content = :old) = 1",
        {"old": old_content, "new": new_content},
    )
