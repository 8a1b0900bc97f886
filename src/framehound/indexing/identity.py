"""Recognizing a file by its content, without decoding it."""

import filecmp
import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from framehound.records.files import Sighting
from framehound.store.contents import contents_with_hash
from framehound.store.database import Store
from framehound.store.files import KnownFile, files_of, is_unchanged, readable_path

_HASHED_WHOLE = 16 << 20
_SAMPLES = 32
_SAMPLE_BYTES = 32 << 10


def sample_hash(sighting: Sighting) -> str:
    """A hash of a small file's bytes, or of a large file's size and evenly spread blocks."""
    digest = hashlib.sha256(sighting.size.to_bytes(8))
    with Path(sighting.path).open("rb") as file:
        if sighting.size <= _HASHED_WHOLE:
            digest.update(file.read(sighting.size))
        else:
            for sample in range(_SAMPLES):
                file.seek((sighting.size - _SAMPLE_BYTES) * sample // (_SAMPLES - 1))
                digest.update(file.read(_SAMPLE_BYTES))
    return digest.hexdigest()[:32]


def known_content(store: Store, sighting: Sighting, hashed: str) -> int | None:
    """The content that the file holds, if the library has analyzed it before."""
    contents = contents_with_hash(store, hashed)
    return next((content for content in contents if _holds(store, sighting, content)), None)


def _holds(store: Store, sighting: Sighting, content: int) -> bool:
    if sighting.size <= _HASHED_WHOLE:
        return True
    if twin := readable_path(store, content):
        return twin == sighting.path or filecmp.cmp(twin, sighting.path, shallow=False)
    # Nothing is left to compare with. A move is the likely cause, unless this very path was
    # written to, which may have changed bytes between the samples.
    return all(file.sighting.path != sighting.path for file in files_of(store, content))


def is_replaced(store: Store, file: KnownFile) -> bool:
    """Whether the path has come to hold something else since it was indexed."""
    try:
        size = Path(file.sighting.path).stat().st_size
        return size != file.sighting.size or not (
            is_unchanged(file.sighting)
            or file.content in contents_with_hash(store, sample_hash(file.sighting))
        )
    except OSError:
        return False


class Moves:
    """Tells moves from copies and from edits, among the files that one run takes in."""

    def __init__(self, store: Store, arrivals: Iterable[Sighting]) -> None:
        self._store = store
        self._arrivals: defaultdict[tuple[int, int], list[Sighting]] = defaultdict(list)
        for sighting in arrivals:
            self._arrivals[sighting.size, sighting.modified_ns].append(sighting)
        self._vacated: dict[int, list[Path]] = {}

    def origin(self, path: str, content: int) -> str | None:
        """The path that `content` left for `path`, or None for a copy. Each is given once."""
        if content not in self._vacated:
            known = (file.sighting.path for file in files_of(self._store, content))
            self._vacated[content] = [Path(old) for old in known if _is_vacated(old)]
        if not (vacated := self._vacated[content]):
            return None
        name = Path(path).name
        namesake = next((index for index, old in enumerate(vacated) if old.name == name), 0)
        return str(vacated.pop(namesake))

    def went_elsewhere(self, before: KnownFile) -> bool:
        """Whether a file has moved away, so that the one now at its path is no edit of it."""
        alike = self._arrivals.get((before.sighting.size, before.sighting.modified_ns), [])
        with suppress(OSError):
            return any(
                before.content in contents_with_hash(self._store, sample_hash(other))
                for other in alike
                if other.path != before.sighting.path
            )
        return False


def _is_vacated(path: str) -> bool:
    """Whether the file is gone from `path`, perhaps leaving a link."""
    return not os.path.lexists(path) or os.path.realpath(path) != path
