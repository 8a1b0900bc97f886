"""Key frames: one for a steady shot, more where the content changes."""

import numpy as np

from framehound.records.arrays import Pixels
from framehound.structure.layouts import coarse_layouts, layout_distances

_SAMPLES = 24
_ALIKE = 0.45
_FEWEST_FRAMES = 12
_FEWEST_SAMPLES = 2


def changing_key_frames(grids: Pixels, key_frame: int) -> list[int]:
    """Return the frames that stand for one span, in order, `key_frame` among them.

    Frames are added greedily, each time the one that looks like the most frames that no key frame
    does yet. A flash or a passing object looks like too few to be chosen.
    """
    if len(grids) < 2 * _FEWEST_FRAMES:
        return [key_frame]
    stride = len(grids) / _SAMPLES
    frames = ((np.arange(_SAMPLES) + 0.5) * stride).astype(int)
    layouts = coarse_layouts(grids[[key_frame, *frames]])
    left = layout_distances(layouts[0], layouts[1:]) > _ALIKE
    frames, layouts = frames[left], layouts[1:][left]
    distances = layout_distances(layouts[:, None], layouts)
    chosen = [key_frame]
    enough = max(_FEWEST_FRAMES / stride, _FEWEST_SAMPLES)
    while len(frames) >= enough:
        best = np.maximum(1 - (distances / _ALIKE) ** 2, 0).sum(axis=1).argmax()
        left = distances[best] > _ALIKE
        if len(frames) - left.sum() < enough:
            break
        chosen.append(int(frames[best]))
        frames, distances = frames[left], distances[left][:, left]
    return sorted(chosen)
