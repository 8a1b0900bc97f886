"""What became of the files that a walk no longer finds: deleted, or on an absent drive."""

import os
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path

from framehound.records.files import FileState
from framehound.store.files import KnownFile, is_vacant


def volume_of(path: str) -> str:
    """The mount point of the drive that holds the file."""
    folder = Path(path).parent
    try:
        return _volume(folder, folder.stat().st_dev)
    except OSError:
        return folder.anchor


@lru_cache(maxsize=1024)
def _volume(folder: Path, device: int) -> str:
    mounts = (part for part in [folder, *folder.parents] if os.path.ismount(part))
    return str(next(mounts, folder.anchor))


def states_of_missing(
    missing: Iterable[KnownFile], tops: Iterable[str], unlisted: Iterable[str]
) -> Iterator[tuple[KnownFile, FileState]]:
    """A file is deleted only if its drive is there, and so is the folder that was added.

    `tops` are the paths that were added or linked to; `unlisted` could not be looked into.
    """
    added, closed = set(map(Path, tops)), set(map(Path, unlisted))
    vacant, mounted = cache(is_vacant), cache(os.path.ismount)
    for file in missing:
        path = Path(file.sighting.path)
        folders = [*added.intersection(path.parents), *([path.parent] if path in added else [])]
        hidden = not closed.isdisjoint([path, *path.parents])
        absent = hidden or not mounted(file.volume) or any(map(vacant, folders))
        yield file, "offline" if absent and file.state != "deleted" else "deleted"
