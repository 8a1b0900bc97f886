"""The color histogram of one frame, as in Ferman et al. (2000)."""

import numpy as np

from framehound.descriptors.inputs import checked_picture
from framehound.kernels import kernel
from framehound.pixels.frame import Frame, RgbFrame
from framehound.records.arrays import Counts, Floats, Pixels

LUMA_BINS = 8
# Most colors are near gray, so the bins narrow there. Gray itself lies in the middle of a bin,
# where noise cannot push it over an edge.
CHROMA_EDGES = 128 + np.array([-42, -25, -14, -7, -2, 3, 8, 15, 26, 43, 64])
CHROMA_BINS = len(CHROMA_EDGES) + 1
BINS = LUMA_BINS * CHROMA_BINS**2
GRID_SHAPE = (3, 36, 64)
SAMPLES = GRID_SHAPE[1] * GRID_SHAPE[2]

_CHROMA_BIN = np.searchsorted(CHROMA_EDGES, np.arange(256), side="right").astype(np.uint8)


def ycbcr_histogram(rgb: Pixels) -> Floats:
    """The share of a picture in each of 8 x 12 x 12 bins of Y, Cb and Cr.

    Bin `144 y + 12 cb + cr` counts the cells of a 64 x 36 grid laid over the picture, so that
    its size does not matter. Black bars are left out.

    >>> histogram = ycbcr_histogram(np.full((90, 160, 3), 200, np.uint8))
    >>> int(histogram.argmax()), float(histogram.max())
    (929, 1.0)
    """
    return shares(frame_counts(RgbFrame(checked_picture(rgb))))


def frame_counts(frame: Frame) -> Counts:
    """`ycbcr_histogram` in whole cells, which sum to `SAMPLES`."""
    grid, counts = np.empty(GRID_SHAPE, np.uint8), np.empty(BINS, np.uint16)
    if not frame.content_grid(grid):
        frame.grid(grid)
    count_colors(grid, counts)
    return counts


def shares(counts: Counts | Floats) -> Floats:
    """Cell counts as shares of the grid."""
    return counts.astype(np.float32) / np.float32(SAMPLES)


@kernel
def count_colors(grid: Pixels, counts: Counts) -> None:
    """Fill `counts` with the histogram of a YCbCr grid."""
    counts[:] = 0
    luma, blue, red = grid[0].ravel(), grid[1].ravel(), grid[2].ravel()
    for cell in range(len(luma)):
        row = (luma[cell] >> 5) * CHROMA_BINS + _CHROMA_BIN[blue[cell]]
        counts[np.uint16(row * CHROMA_BINS + _CHROMA_BIN[red[cell]])] += 1
