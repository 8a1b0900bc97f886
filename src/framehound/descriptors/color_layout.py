"""Where a picture's colors lie: an 8 x 8 grid of means, and MPEG-7's Color Layout of that grid."""

import numpy as np

from framehound.descriptors.color_names import color_difference
from framehound.descriptors.color_spaces import to_lab
from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.encodings import Dense
from framehound.descriptors.inputs import checked_picture
from framehound.descriptors.signatures import LAYOUT
from framehound.pixels.scale import shrink
from framehound.records.arrays import Doubles, Floats, Pixels

GRID = 8

_STUDIO_YCBCR = np.array([[0.299, 0.587, 0.114], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]]) * (
    np.array([[219], [224], [224]]) / 256
)
_DCT = np.cos(np.outer(np.arange(GRID), np.arange(GRID) + 0.5) * np.pi / GRID) / 2
_DCT[0] /= np.sqrt(2)
_ZIGZAG = [0, 1, 8, 16, 9, 2]
# The standard's quantizers are piecewise linear: levels at the ends of each piece.
_LUMA_DC = ([0, 64, 96, 160, 192, 256], [0, 16, 32, 96, 112, 128])
_CHROMA_DC = ([64, 96, 112, 144, 160, 192], [0, 8, 16, 48, 56, 64])
_AC = ([0, 64, 128, 256], [0, 64, 96, 128])
_WEIGHTS = np.array([2, 2, 2, 1, 1, 1, 2, 1, 1, 4, 2, 2], np.float32)


def color_grid(rgb: Pixels) -> Pixels:
    """The mean color of each of 8 x 8 cells."""
    return shrink(rgb, GRID, GRID)


def color_grid_distance(query: Floats, rows: Floats) -> Floats:
    """The mean perceived difference between the cells of flattened grids."""
    first, second = (
        to_lab(grids.astype(np.uint8).reshape(*grids.shape[:-1], -1, 3)) for grids in (query, rows)
    )
    distances: Floats = color_difference(first, second).mean(axis=-1)
    return distances


def color_layout(rgb: Pixels) -> Floats:
    """MPEG-7 Color Layout: the lowest 6, 3 and 3 quantized DCT coefficients of Y, Cb and Cr."""
    grid = color_grid(checked_picture(rgb))
    ycbcr = np.floor(grid @ _STUDIO_YCBCR.T + (16, 128, 128)).transpose(2, 0, 1)
    luma, blue, red = np.rint(_DCT @ ycbcr @ _DCT.T).reshape(3, -1)[:, _ZIGZAG]
    parts = [np.interp(luma[:1] // 8, *_LUMA_DC) // 2, _quantized_ac(np.trunc(luma[1:] / 2))]
    for chroma in (blue, red):
        parts += [
            np.interp(chroma[:1] // 8, *_CHROMA_DC).clip(0, 63) // 1,
            _quantized_ac(chroma[1:3]),
        ]
    return np.concatenate(parts, dtype=np.float32)


def color_layout_distance(query: Floats, rows: Floats) -> Floats:
    """The sum over Y, Cb and Cr of weighted Euclidean distances, as MPEG-7 recommends."""
    squares = np.add.reduceat(_WEIGHTS * np.square(query - rows), [0, 6, 9], axis=-1)
    distances: Floats = np.sqrt(squares).sum(axis=-1)
    return distances


def _quantized_ac(coefficients: Doubles) -> Doubles:
    levels = np.sign(coefficients) * np.floor(np.interp(np.abs(coefficients), *_AC))
    quantized: Doubles = ((levels + 132) // 8).clip(0, 31)
    return quantized


COLOR_GRID = Descriptor(
    name="color-grid",
    version=1,
    family="layout",
    summary="Mean colors of 8 x 8 cells, which sketches are matched with",
    describe=lambda rgb: color_grid(rgb).ravel().astype(np.float32),
    encoding=Dense("u1"),
    distance=color_grid_distance,
    computed_on="index",
    shortlist=(LAYOUT, 20_000),
)
COLOR_LAYOUT = Descriptor(
    name="color-layout",
    version=1,
    family="layout",
    summary="MPEG-7 Color Layout",
    describe=color_layout,
    encoding=Dense("u1"),
    distance=color_layout_distance,
)
