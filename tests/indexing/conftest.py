from concurrent.futures import ThreadPoolExecutor

import make
import pytest


@pytest.fixture
def in_process(monkeypatch):
    """Analyze on threads, which start much sooner than worker processes."""
    monkeypatch.setattr("framehound.indexing.run.Workers", ThreadPoolExecutor)


@pytest.fixture
def media(tmp_path):
    """A folder with a video of two shots and two photos."""
    folder = tmp_path / "drive" / "media"
    make.write_video(folder / "film.mp4", make.film([14, 16]))
    make.write_picture(folder / "one.png", make.picture(11))
    make.write_picture(folder / "trip" / "two.png", make.picture(12))
    return folder
