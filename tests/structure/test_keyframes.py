import make
import numpy as np
import pytest

from framehound.structure.keyframes import changing_key_frames


@pytest.mark.parametrize("length", [1, 5, 200])
def test_a_steady_shot_has_one_key_frame(measure, length):
    grids, _ = measure([make.picture(1)] * length)
    assert changing_key_frames(grids, length // 2) == [length // 2]


def test_a_pan_to_other_views_adds_a_key_frame_for_each(measure):
    width = make.SIZE[0]
    scene = np.hstack([make.picture(seed) for seed in (1, 2, 3)])
    lefts = np.interp(range(170), [0, 50, 60, 110, 120], [0, 0, width, width, 2 * width]).astype(
        int
    )
    grids, _ = measure([scene[:, left : left + width] for left in lefts])
    first, second, third = changing_key_frames(grids, 85)
    assert first <= 50 and second == 85 and third >= 120


def test_a_flash_is_no_key_frame(measure):
    frames = np.array([make.picture(1)] * 48)
    frames[10:13] = 255
    assert changing_key_frames(measure(frames)[0], 30) == [30]
