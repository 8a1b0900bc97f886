"""What became of the files that a walk no longer finds: deleted, moved, or on an absent drive."""

import os
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from framehound.media.kinds import is_litter
from framehound.records.files import FileState
from framehound.records.scope import is_under
from framehound.store.files import KnownFile


@lru_cache(maxsize=1024)
def _volume(folder: Path, device: int) -> str:
    return str(next(part for part in [folder, *folder.parents] if os.path.ismount(part)))


def volume_of(path: str) -> str:
    """The mount point of the drive that holds the file."""
    folder = Path(path).parent
    return _volume(folder, folder.stat().st_dev)


def states_of_missing(
    missing: Iterable[KnownFile], roots: Sequence[str], unlisted: Sequence[str]
) -> dict[KnownFile, FileState]:
    """A file is deleted only if its drive is there, and so is the folder that was added."""
    out_of_reach = [*unlisted, *(root for root in roots if _is_vacant(root))]
    states: dict[KnownFile, FileState] = {}
    for file in missing:
        path = file.sighting.path
        absent = not os.path.ismount(file.volume) or any(
            is_under(path, folder) and (path != folder or _is_vacant(str(Path(path).parent)))
            for folder in out_of_reach
        )
        states[file] = "offline" if absent else "deleted"
    return states


def _is_vacant(folder: str) -> bool:
    """Whether `folder` is gone, or as empty as a mount point without its drive."""
    try:
        return all(is_litter(entry.name) for entry in Path(folder).iterdir())
    except OSError:
        return True
