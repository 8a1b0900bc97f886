"""A known object by its colors, and where it lies (after Swain and Ballard, 1991)."""

import numpy as np

from framehound.descriptors.color_histogram import color_cube, cube_cells, shares_of
from framehound.descriptors.color_names import color_difference
from framehound.descriptors.color_spaces import to_lab
from framehound.descriptors.histogram import ycbcr_histogram
from framehound.descriptors.palette import colors_and_shares, palette_values
from framehound.neighbors.distances import intersection
from framehound.pixels.scale import shrink
from framehound.records.arrays import Floats, Pixels
from framehound.records.hits import Region

_LEVELS = 32
# In ΔE, with lightness counted in part, because the light on an object changes more than its hue.
_TOLERANCE = 13.0
_AXIS_WEIGHTS = np.array([0.6, 1, 1], np.float32)
# The least of a picture that the object is expected to cover.
_SMALLEST_SHARE = 0.04
_CELLS, _CELL_SIDE = 20, 5
_EXTENTS = (3, 4, 5, 6, 8, 10, 13, 16, 20)

_SPANS = np.array(
    [(start, start + size) for size in _EXTENTS for start in range(_CELLS - size + 1)]
)
_LENGTHS = _SPANS[:, 1] - _SPANS[:, 0]
# Row i sums the cells of span i.
_SUMS = ((_SPANS[:, :1] <= np.arange(_CELLS)) & (np.arange(_CELLS) < _SPANS[:, 1:])).astype("f4")


class KnownObject:
    """The colors of a picture that shows little but the object."""

    def __init__(self, rgb: Pixels) -> None:
        self._histogram = ycbcr_histogram(rgb)
        self._aspect = rgb.shape[1] / rgb.shape[0]
        colors, shares = colors_and_shares(palette_values(rgb))
        own, cube = (to_lab(c) * _AXIS_WEIGHTS for c in (colors[shares > 0], color_cube(_LEVELS)))
        differences = color_difference(own[:, np.newaxis], cube)
        self._foreign = len(own)
        is_own = differences.min(axis=0) < _TOLERANCE
        self._nearest = np.where(is_own, differences.argmin(axis=0), self._foreign)
        self._shares = shares_of(self._nearest.take(cube_cells(rgb, _LEVELS)), len(own) + 1)[:-1]

    def contained(self, histograms: Floats) -> Floats:
        """How much of a small copy of the object each whole picture's histogram could hold."""
        filled = np.flatnonzero(self._histogram)
        lacking = intersection(self._histogram[filled] * _SMALLEST_SHARE, histograms[:, filled])
        return (1 - lacking).astype(np.float32)

    def find(self, rgb: Pixels) -> tuple[float, Region]:
        """The best histogram intersection of any window with the object, and that window."""
        counts = self._cell_counts(rgb)
        areas = np.outer(_LENGTHS, _LENGTHS).astype(np.float32) * _CELL_SIDE**2
        overlap = np.minimum(_SUMS @ counts @ _SUMS.T / areas, self._shares[:, None, None]).sum(0)
        # Among the many small windows one fits by chance, and a sliver is not the object.
        aspects = _LENGTHS / _LENGTHS[:, np.newaxis] * (rgb.shape[1] / rgb.shape[0])
        fits = overlap * (1 - 20 / areas) * (1 - 0.06 * np.abs(np.log(aspects / self._aspect)))
        row, column = np.unravel_index(fits.argmax(), fits.shape)
        (top, bottom), (left, right) = (_SPANS[[row, column]] / _CELLS).tolist()
        return float(fits[row, column]), Region(left, top, right, bottom)

    def _cell_counts(self, rgb: Pixels) -> Floats:
        """For each of the object's colors, how many pixels of each cell have it."""
        side = _CELLS * _CELL_SIDE
        colors = self._nearest.take(cube_cells(shrink(rgb, side, side), _LEVELS))
        cell = np.arange(side) // _CELL_SIDE
        bins = (colors * _CELLS + cell[:, np.newaxis]) * _CELLS + cell
        counts = np.bincount(bins.ravel(), minlength=(self._foreign + 1) * _CELLS**2)
        return counts.reshape(-1, _CELLS, _CELLS)[:-1].astype(np.float32)
