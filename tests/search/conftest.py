"""One small library that the tests of `search` share and leave as it is."""

from types import SimpleNamespace

import make
import numpy as np
import pytest

from framehound import Library

BLUE, ORANGE, GREEN = (16, 64, 160), (250, 130, 20), (50, 150, 50)


def bands(*colors_and_rows):
    return np.vstack([np.full((rows, 120, 3), color, np.uint8) for color, rows in colors_and_rows])


def with_flag(seed, left, top):
    """A picture with a red, white and yellow object of 48 x 36 pixels."""
    rgb = make.picture(seed, (192, 144))
    flag = bands(((220, 10, 20), 12), ((250, 250, 250), 12), ((250, 230, 0), 12))
    rgb[top : top + 36, left : left + 48] = flag[:, :48]
    return rgb


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    """Five scenes in six views each, some plain pictures, and a film of three shots."""
    root = tmp_path_factory.mktemp("archive").resolve()
    for scene in range(5):
        for view, rgb in enumerate(make.shot(50 + scene, 60)[::10]):
            make.write_picture(root / f"scene{scene}" / f"{view}.png", rgb)
    plain = {
        "sea": bands((BLUE, 50), (ORANGE, 30), (GREEN, 20)),
        "sunset": bands((ORANGE, 80), (BLUE, 20)),
        "meadow": bands((GREEN, 50), (BLUE, 50)),
        "flag": with_flag(1, 24, 18),
        "parade": with_flag(2, 120, 90),
    }
    for name, rgb in plain.items():
        make.write_picture(root / "plain" / f"{name}.png", rgb)
    frames = make.film([25, 50, 25])
    film = make.write_video(root / "film.mp4", frames)
    with Library(tmp_path_factory.mktemp("library")) as library:
        library.index([root], jobs=1)
        yield SimpleNamespace(
            root=root, film=film, frames=frames, library=library, search=library.search
        )
