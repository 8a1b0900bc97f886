"""Frames that are much brighter or darker than the frames around them in their shot."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from framehound.records.arrays import Mask, Pixels
from framehound.records.segments import Span

_LONGEST_SECONDS = 0.2
_LEAST_JUMP = 12


def find_flashes(grids: Pixels, spans: Sequence[Span], rate: float) -> Mask:
    """Mark frames whose mean luma leaves the running median of their shot.

    A median follows a ramp or a step exactly, so only a change that soon goes back counts.
    """
    rows = grids[:, 0, 1::3].reshape(len(grids), -1)
    brightness = rows.sum(axis=1, dtype=np.uint32) / rows.shape[1]
    reach = int(np.clip(rate * _LONGEST_SECONDS, 2, 24))
    flashes = np.zeros(len(grids), bool)
    for kind, start, end in spans:
        shot = brightness[start:end]
        if kind == "shot" and len(shot) > 2 and np.abs(np.diff(shot)).max() > _LEAST_JUMP:
            windows = sliding_window_view(np.pad(shot, reach, "reflect"), 2 * reach + 1)
            flashes[start:end] = np.abs(shot - np.sort(windows)[:, reach]) > _LEAST_JUMP
    return flashes
