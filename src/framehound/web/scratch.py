"""Uploads and exports: files in a private temporary folder, which goes when the server stops."""

import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from framehound.records.viewing import UnknownIdError

MOST_KEPT_BYTES = 4 * 10**9
PREFIX = "tmp-"


class Kept(NamedTuple):
    """`name` is what the user calls the file. It has no part in `path`."""

    path: Path
    name: str
    size: int


class Scratch:
    """When the files outgrow `MOST_KEPT_BYTES`, the oldest are dropped."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="framehound-", ignore_cleanup_errors=True)
        self._kept: dict[str, Kept] = {}

    def close(self) -> None:
        self._folder.cleanup()

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """An empty folder, which is removed unless a file in it is kept."""
        folder = Path(self._folder.name).resolve() / f"{PREFIX}{secrets.token_hex(8)}"
        folder.mkdir()
        try:
            yield folder
        finally:
            if folder.name not in self._kept:
                shutil.rmtree(folder, ignore_errors=True)

    def keep(self, path: Path, name: str) -> str:
        """Keep a file that lies in a draft, and return its id."""
        newest = self._kept[path.parent.name] = Kept(path, name, path.stat().st_size)
        total = 0
        for key, file in reversed(list(self._kept.items())):
            total += file.size
            if total > MOST_KEPT_BYTES and file is not newest:
                self._kept.pop(key, None)
                shutil.rmtree(file.path.parent, ignore_errors=True)
        return path.parent.name

    def __getitem__(self, key: str) -> Kept:
        if (kept := self._kept.get(key)) is None:
            raise UnknownIdError("that file is no longer here: uploads last until the server stops")
        return kept
