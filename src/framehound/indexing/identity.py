"""Recognizing a file by its content, without decoding it."""

import filecmp
import hashlib
from pathlib import Path

from framehound.records.files import Sighting
from framehound.store.contents import contents_with_hash
from framehound.store.database import Store
from framehound.store.files import files_of, readable_path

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
        return filecmp.cmp(twin, sighting.path, shallow=False)
    # Nothing is left to compare with. A move is the likely cause, unless this very path was
    # written to, which may have changed bytes between the samples.
    return all(file.sighting.path != sighting.path for file in files_of(store, content))
