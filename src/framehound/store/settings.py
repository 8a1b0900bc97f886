"""Choices that later runs keep, and the folders that were added."""

import json
import os
from collections.abc import Container, Iterable
from typing import Any

from framehound.store.database import Store


def setting(store: Store, name: str, default: Any = None) -> Any:
    rows = store.read("SELECT value FROM settings WHERE name = ?", [name])
    return json.loads(rows[0]["value"]) if rows else default


def save_setting(store: Store, name: str, value: object) -> None:
    with store.writing() as connection:
        connection.execute("REPLACE INTO settings VALUES (?, ?)", [name, json.dumps(value)])


def remember(
    store: Store, name: str, added: Iterable[str], removed: Container[str] = ()
) -> list[str]:
    """Change a setting that is a list, and return all of it."""
    known: list[str] = setting(store, name, [])
    values = [value for value in dict.fromkeys([*known, *added]) if value not in removed]
    if values != known:
        save_setting(store, name, values)
    return values


def roots(store: Store) -> list[str]:
    return [os.fsdecode(row["path"]) for row in store.read("SELECT path FROM roots")]


def drop_roots(store: Store, paths: Iterable[str]) -> None:
    with store.writing() as connection:
        connection.executemany(
            "DELETE FROM roots WHERE path = ?", [[os.fsencode(p)] for p in paths]
        )


def add_roots(store: Store, paths: Iterable[str]) -> None:
    with store.writing() as connection:
        connection.executemany("REPLACE INTO roots VALUES (?)", [[os.fsencode(p)] for p in paths])
