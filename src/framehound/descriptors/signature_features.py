"""The histograms behind the color, texture and layout signatures.

Each is taken at a fixed size, so that a picture's own size does not matter, and is given as the
square roots of its shares, between which Euclidean distance is the Hellinger distance.
"""

from functools import cache

import numpy as np

from framehound.descriptors.color_histogram import color_bins, color_cube, cube_cells, shares_of
from framehound.descriptors.local_patterns import local_patterns
from framehound.kernels import kernel
from framehound.pixels.color import rgb_to_ycbcr
from framehound.pixels.scale import shrink
from framehound.records.arrays import Floats, Pixels

_FINE_BINS, _COARSE_BINS = (18, 5, 4), (9, 3, 3)
_FINE, _COARSE = 360, 81
_CELLS, _DIRECTIONS = 4, 6

_STEPS = np.arange(-255, 256)
_LUMA_STEP = np.searchsorted([5, 15, 40], np.abs(_STEPS)).astype(np.uint8)
_CHROMA_STEP = np.searchsorted([-12.5, -5.5, -1.5, 1.5, 5.5, 12.5], _STEPS).astype(np.uint8)


def color_features(rgb: Pixels) -> Floats:
    """An HSV histogram; how often each color's neighbors share it; and the steps between colors."""
    small = _sized(rgb, 96)
    cells = cube_cells(small, 32)
    colors = _hsv_bins(_COARSE_BINS).take(cells)
    alike, steps = np.zeros(_COARSE, np.float32), np.zeros(4 * 7 * 7, np.float32)
    _count_pairs(colors, rgb_to_ycbcr(small), alike, steps)
    # The added count keeps a few stray pixels from making a color look coherent.
    correlogram = alike / (2 * colors.size * shares_of(colors, _COARSE) + 20)
    histogram = shares_of(_hsv_bins(_FINE_BINS).take(cells), _FINE)
    return _roots(histogram, correlogram / 10, 2 * steps / steps.sum())


def texture_features(rgb: Pixels) -> Floats:
    """Local binary and ternary patterns of the luma at three scales."""
    luma = rgb_to_ycbcr(rgb)[0]
    return _roots(*(part for side in (192, 96, 48) for part in local_patterns(_sized(luma, side))))


def layout_features(rgb: Pixels) -> Floats:
    """The colors of the top, the bottom, the sides and the center, and edges on a 4 x 4 grid."""
    small = shrink(rgb, 64, 64)
    colors = _hsv_bins(_COARSE_BINS).take(cube_cells(small, 32))
    down, across = np.gradient(rgb_to_ycbcr(small)[0].astype(np.float32))
    direction = np.rint(np.arctan2(down, across) * (_DIRECTIONS / np.pi)).astype(np.int8)
    strength = np.sqrt(down * down + across * across)
    zones, cells = _places(64)
    edges = np.bincount((cells + direction % _DIRECTIONS).ravel(), strength.ravel(), 96)
    return _roots(shares_of(zones + colors, 4 * _COARSE), edges / (edges.sum() + colors.size))


def _sized(picture: Pixels, longest: int) -> Pixels:
    height, width = picture.shape[:2]
    size = (max(4, round(side * longest / max(height, width))) for side in (width, height))
    return shrink(picture, *size)


def _roots(*histograms: np.typing.NDArray[np.floating]) -> Floats:
    return np.sqrt(np.concatenate(histograms, dtype=np.float32))


@cache
def _hsv_bins(bins: tuple[int, int, int]) -> np.typing.NDArray[np.int16]:
    return color_bins(color_cube(32), "hsv", bins).astype(np.int16)


@cache
def _places(side: int) -> tuple[np.typing.NDArray[np.int64], np.typing.NDArray[np.int64]]:
    """For each pixel, the first bin of its zone and that of its cell."""
    row, column = np.indices((side, side)) * _CELLS // side
    in_center = np.isin(row, (1, 2)) & np.isin(column, (1, 2))
    zones = np.select([row == 0, row == _CELLS - 1, in_center], [0, 1, 2], 3)
    return zones * _COARSE, (row * _CELLS + column) * _DIRECTIONS


@kernel
def _count_pairs(
    colors: np.typing.NDArray[np.int16], ycbcr: Pixels, alike: Floats, steps: Floats
) -> None:
    """Count over the pairs of pixels that lie two apart. A step runs from darker to lighter."""
    for y in range(2, colors.shape[0]):
        for x in range(2, colors.shape[1]):
            for other_y, other_x in ((y - 2, x), (y, x - 2)):
                alike[colors[y, x]] += colors[y, x] == colors[other_y, other_x]
                luma = np.int64(ycbcr[0, y, x]) - np.int64(ycbcr[0, other_y, other_x])
                blue = np.int64(ycbcr[1, y, x]) - np.int64(ycbcr[1, other_y, other_x])
                red = np.int64(ycbcr[2, y, x]) - np.int64(ycbcr[2, other_y, other_x])
                sign = 1 - 2 * (luma < 0)
                chroma = _CHROMA_STEP[255 + sign * blue] * 7 + _CHROMA_STEP[255 + sign * red]
                steps[_LUMA_STEP[255 + luma] * 49 + chroma] += 1
