"""Looking for damage in the database, and marking damaged analyses to be made again."""

import sqlite3
from collections.abc import Iterable

from framehound.store.database import Store

# The segments of a content must cover its frames, and each have a thumbnail and descriptions.
_INCOMPLETE = """
SELECT id FROM contents WHERE frames IS NOT (
    SELECT SUM(end_frame - start_frame) FROM segments
    JOIN thumbnails ON segment = segments.id
    WHERE content = contents.id AND EXISTS (SELECT 1 FROM descriptions WHERE segment = segments.id)
)
"""


def database_faults(store: Store) -> list[str]:
    """What SQLite finds wrong with its pages, indexes and references."""
    faults = [row[0] for row in store.read("PRAGMA integrity_check(10)") if row[0] != "ok"]
    tables = {row["table"] for row in store.read("PRAGMA foreign_key_check")}
    return faults + [f"rows of {table} refer to rows that are gone" for table in sorted(tables)]


def content_ids(store: Store) -> list[int]:
    return [row[0] for row in store.read("SELECT id FROM contents")]


def incomplete_contents(store: Store) -> set[int]:
    return {row[0] for row in store.read(_INCOMPLETE)}


def mark_for_analysis(connection: sqlite3.Connection, contents: Iterable[int]) -> None:
    """Make the contents' files look edited. The next run analyzes them and keeps their tags."""
    ids = [[content] for content in contents]
    connection.executemany("UPDATE contents SET sample_hash = '' WHERE id = ?", ids)
    connection.executemany("UPDATE files SET changed_ns = -1 WHERE content = ?", ids)
