"""The two-dimensional texture histogram: which way edges run, and how far apart they repeat."""

import numpy as np

from framehound.descriptors.color_spaces import to_gray
from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.encodings import Sparse
from framehound.descriptors.inputs import checked_mask
from framehound.records.arrays import Floats, Mask, Pixels

DIRECTIONS = 8
# The least separation, in pixels, of each bin but the last, which is for edges with no partner.
SEPARATIONS = (2, 3, 4, 6, 8, 12, 16, 24)
_FARTHEST = 32


def edge_separation_histogram(picture: Pixels, mask: Mask | None = None) -> Floats:
    """The share of Canny edge pixels by direction (rows) and separation (columns): 8 x 9.

    Row d is for gradients at d x 22.5°, so row 0 holds vertical edges. An edge's separation is the
    distance, along its gradient, to the next edge of the same direction.
    """
    gray = to_gray(picture)
    directions = edge_directions(gray, None if mask is None else checked_mask(mask, gray))
    padded = np.pad(directions, _FARTHEST, constant_values=-1)
    steps = np.arange(SEPARATIONS[0], _FARTHEST + 1)
    counts = np.zeros((DIRECTIONS, len(SEPARATIONS) + 1), np.float32)
    for direction in range(DIRECTIONS):
        angle = direction * np.pi / DIRECTIONS
        jumps = np.rint(steps * np.sin(angle)) * padded.shape[1] + np.rint(steps * np.cos(angle))
        starts = np.flatnonzero(padded == direction)
        meets = padded.take(starts[:, np.newaxis] + jumps.astype(np.int64)) == direction
        bins = np.searchsorted(SEPARATIONS, steps[meets.argmax(axis=1)], side="right") - 1
        bins[~meets.any(axis=1)] = len(SEPARATIONS)
        counts[direction] = np.bincount(bins, minlength=len(SEPARATIONS) + 1)
    shares: Floats = counts / max(counts.sum(), 1)
    return shares


def edge_directions(gray: Pixels, mask: Mask | None = None) -> np.typing.NDArray[np.int8]:
    """Each edge pixel's direction, and -1 elsewhere."""
    import cv2

    smooth = cv2.GaussianBlur(gray, (3, 3), 0)
    across, down = (cv2.Sobel(smooth, cv2.CV_32F, *axis) for axis in ((1, 0), (0, 1)))
    is_edge = (cv2.Canny(smooth, 24, 60, L2gradient=True) > 0) & (True if mask is None else mask)
    directions = np.rint(np.arctan2(down, across) * (DIRECTIONS / np.pi)) % DIRECTIONS
    return np.where(is_edge, directions, -1).astype(np.int8)


EDGE_SEPARATION = Descriptor(
    name="edge-separation",
    version=1,
    family="texture",
    summary="Histogram of edge direction and separation",
    describe=lambda rgb: edge_separation_histogram(rgb).ravel(),
    encoding=Sparse(DIRECTIONS * (len(SEPARATIONS) + 1)),
    distance="chi-square",
    longest=192,
)
