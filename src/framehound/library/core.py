"""Opening and closing a library."""

import os
from pathlib import Path
from typing import Self

import platformdirs

from framehound.records.scope import PathLike, absolute
from framehound.store.database import Store


class Core:
    """What every part of `Library` stands on."""

    def __init__(self, folder: PathLike | None = None) -> None:
        folder = folder or os.environ.get("FRAMEHOUND_LIBRARY") or _default_folder()
        self.folder = Path(absolute(folder))
        self._store = Store(self.folder)

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Library({str(self.folder)!r})"


def _default_folder() -> Path:
    return platformdirs.user_data_path("framehound", appauthor=False) / "library"
