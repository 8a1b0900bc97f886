from pathlib import Path
from typing import NamedTuple

import make
import numpy as np
import pytest
from export.kit import NTSC, add_sound, hiss

from framehound import Library

LENGTHS = [40, 45, 35]


class Film(NamedTuple):
    """Three shots at 29.97 with sound, and a library that has indexed them and a photo."""

    path: Path
    frames: list[np.ndarray]
    sound: np.ndarray
    photo: Path
    library: Library


@pytest.fixture(scope="session")
def film(tmp_path_factory):
    folder = tmp_path_factory.mktemp("film")
    frames, sound = make.film(LENGTHS), hiss(4.1)
    metadata = {"timecode": "00:00:58;00"}
    path = make.write_video(folder / "Tom & Jerry's.mov", frames, rate=NTSC, metadata=metadata)
    add_sound(path, sound)
    photo = make.write_picture(folder / "photo.png", make.picture(77, (60, 80)))
    with Library(tmp_path_factory.mktemp("library")) as library:
        library.index([folder])
        yield Film(path, frames, sound, photo, library)
