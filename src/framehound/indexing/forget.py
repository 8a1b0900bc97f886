"""Erasing all trace of files."""

from collections.abc import Sequence

from framehound.indexing.words import refresh_words
from framehound.records.errors import FramehoundError
from framehound.store import settings
from framehound.store.database import Store
from framehound.store.files import known_files
from framehound.store.forgetting import erase_files
from framehound.store.words import scrub_text_index


def forget_paths(store: Store, paths: Sequence[str]) -> int:
    """Erase the files at or below `paths`, and return their number."""
    for path in paths:
        if not known_files(store, path) and path not in settings.roots(store):
            raise FramehoundError(f"cannot forget {path}: the library holds nothing there")
    count = erase_files(store, paths)
    refresh_words(store)
    with store.writing() as connection:
        scrub_text_index(connection)
    store.purge()
    return count
