from pathlib import Path
from typing import NamedTuple

import make
import pytest

from framehound import Library

SIZE = 320, 180


class Archive(NamedTuple):
    library: Library
    folder: Path
    frames: dict  # For each video's name.


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    """Two films and a photo, indexed. Tests do not change them."""
    folder = tmp_path_factory.mktemp("archive")
    frames = {"a.mp4": make.film([60, 45, 50], 1, SIZE), "b.mp4": make.film([50, 70], 2, SIZE)}
    make.write_video(folder / "a.mp4", frames["a.mp4"], metadata={"timecode": "01:00:00:00"})
    make.write_video(folder / "b.mp4", frames["b.mp4"])
    make.write_picture(folder / "photo.jpg", make.picture(77, (600, 400)), quality=92)
    with Library(tmp_path_factory.mktemp("archive-library")) as library:
        library.index(folder)
        yield Archive(library, folder, frames)
