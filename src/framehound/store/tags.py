"""The user's own labels. They belong to a content and a time range, never to a shot."""

import json
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from framehound.records.words import Passage
from framehound.store.database import Store


class StoredTag(NamedTuple):
    id: int
    content: int
    passage: Passage


def read_tags(store: Store, content_id: int | None = None) -> list[StoredTag]:
    """The tags of one content, or of all."""
    condition, parameters = ("", ()) if content_id is None else ("AND content = ?", (content_id,))
    rows = store.read(
        "SELECT id, content, field, text, start_time, end_time FROM passages"
        f" WHERE origin = 'user' {condition} ORDER BY content, start_time, id",
        parameters,
    )
    return [StoredTag(tag_id, content, Passage(*rest)) for tag_id, content, *rest in rows]


def delete_tags(connection: sqlite3.Connection, tags: Iterable[StoredTag]) -> None:
    connection.executemany("DELETE FROM passages WHERE id = ?", [(tag.id,) for tag in tags])


def carry_tags(connection: sqlite3.Connection, old_content_id: int, new_content_id: int) -> None:
    """Give an edited file's new content the tags of its old one."""
    columns = "origin, field, text, start_time, end_time, terms, own_terms"
    connection.execute(
        f"INSERT OR IGNORE INTO passages (content, {columns})"
        f" SELECT ?, {columns} FROM passages WHERE content = ? AND origin = 'user'",
        (new_content_id, old_content_id),
    )


def count_tags(store: Store, content_ids: Iterable[int]) -> int:
    """How many tags these contents have in all."""
    rows = store.read(
        "SELECT count(*) FROM passages"
        " WHERE origin = 'user' AND content IN (SELECT value FROM json_each(?))",
        (json.dumps(list(content_ids)),),
    )
    return int(rows[0][0])
