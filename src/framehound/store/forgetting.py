"""Erasing files from the library."""

from collections.abc import Iterable

from framehound.store.contents import drop_unused_contents
from framehound.store.database import Store
from framehound.store.files import UNDER, files_of, known_files, under


def contents_only_under(store: Store, folders: Iterable[str]) -> list[int]:
    """The contents that would be erased with `folders`, because they have no other path."""
    files = {file for folder in folders for file in known_files(store, folder)}
    paths = {file.sighting.path for file in files}
    return [
        content
        for content in {file.content for file in files if file.content is not None}
        if all(other.sighting.path in paths for other in files_of(store, content))
    ]


def erase_files(store: Store, folders: Iterable[str]) -> int:
    """Delete the rows of the files at or below `folders`, and return their number."""
    bounds = [under(folder) for folder in folders]
    with store.writing() as connection:
        count = connection.executemany(f"DELETE FROM files WHERE {UNDER}", bounds).rowcount
        connection.executemany(f"DELETE FROM roots WHERE {UNDER}", bounds)
        drop_unused_contents(connection)
    return count
