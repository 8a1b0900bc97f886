import make
import numpy as np
import pytest
from PIL import Image, ImageOps

from framehound import Library

SIZE = 320, 180


@pytest.fixture(scope="module")
def action(tmp_path_factory):
    """No frame is like the one before, so most share nothing with an anchor."""
    folder = tmp_path_factory.mktemp("action")
    frames = [make.picture(seed, SIZE) for seed in range(30)]
    with Library(folder / "library") as library:
        library.index(make.write_video(folder / "action.mp4", frames))
        yield library, frames


@pytest.mark.parametrize(
    ("frame", "box", "mirrored"),
    [(9, (70, 0, 250, 180), False), (16, (10, 25, 270, 170), False), (22, (50, 5, 310, 150), True)],
)
def test_a_crop_of_fast_action_is_found(action, frame, box, mirrored):
    library, frames = action
    still = Image.fromarray(frames[frame]).crop(box)
    [match] = library.locate(ImageOps.mirror(still) if mirrored else still).matches
    assert (match.verdict, match.frame, match.mirrored) == ("same", frame, mirrored)
    assert np.allclose(match.region, np.divide(box, SIZE * 2), atol=0.03)
