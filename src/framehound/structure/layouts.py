"""Compare frames by where their light and color lie, too coarsely to notice small movements."""

import numpy as np

from framehound.records.arrays import Floats, Pixels

_COLOR_WEIGHT = np.array([1, 2, 2], np.float32)[:, None, None]
_LEAST_CONTRAST = 4


def coarse_layouts(grids: Pixels) -> Floats:
    """Reduce (n, 3, 36, 64) YCbCr grids to rows of 3 x 6 x 8 cells."""
    rows = grids[:, :, 1::6].astype(np.float32) + grids[:, :, 4::6]
    cells = rows.reshape(-1, 8) @ np.full(8, 1 / 16, np.float32)
    layouts: Floats = (cells.reshape(-1, 3, 6, 8) * _COLOR_WEIGHT).reshape(-1, 3, 48)
    return layouts


def contrasts(layouts: Floats) -> Floats:
    """Return the mean distance of each layout's cells from their mean."""
    spread: Floats = np.abs(layouts - layouts.mean(axis=-1, keepdims=True)).mean(axis=(-2, -1))
    return spread


def layout_distances(a: Floats, b: Floats) -> Floats:
    """Return mean differences relative to contrast: 0 if equal, about 1 or more if unrelated."""
    scale = contrasts(a) + contrasts(b) + _LEAST_CONTRAST
    distances: Floats = np.abs(a - b).mean(axis=(-2, -1)) / scale
    return distances
