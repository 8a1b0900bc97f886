"""Histograms of how each pixel compares with its eight neighbors."""

import numpy as np

from framehound.descriptors.color_histogram import shares_of
from framehound.kernels import kernel
from framehound.records.arrays import Floats, Pixels

# In gray levels: a ternary pattern takes smaller differences for noise.
NOISE = 6

_BITS = np.arange(256)[:, np.newaxis] >> np.arange(8) & 1
# A pattern is uniform if its ones form one arc (Ojala et al., 2002). All others share a bin.
_IS_UNIFORM = np.count_nonzero(np.roll(_BITS, 1, axis=1) != _BITS, axis=1) <= 2
_UNIFORM_BIN = np.where(_IS_UNIFORM, _IS_UNIFORM.cumsum() - 1, 58)
_ARC_LENGTH = np.where(_IS_UNIFORM, _BITS.sum(axis=1), 9).astype(np.uint8)


def local_patterns(gray: Pixels) -> tuple[Floats, Floats]:
    """A plane's completed binary patterns (200 bins) and ternary patterns (118 bins).

    The first counts, together, the arc of neighbors that are at least as bright, the arc that
    differs by more than the mean difference, and whether the pixel is above the mean: it ignores
    rotation and contrast (Guo et al., 2010). The second counts the arcs that are clearly brighter,
    then those clearly darker, each with its direction (Tan and Triggs, 2010).
    """
    gray = np.require(gray, np.uint8, "CW")
    inner = gray[1:-1, 1:-1]
    codes = np.zeros((4, *inner.shape), np.uint8)
    if inner.size:
        _compare(gray, codes)
    signs, sizes = _ARC_LENGTH.take(codes[:2])
    above = inner > np.uint8(gray.sum(dtype=np.uint32) // gray.size)
    completed = shares_of(signs * 20 + sizes * 2 + above, 200)
    ternary = [np.bincount(_UNIFORM_BIN, shares_of(code, 256), 59) for code in codes[2:]]
    return completed, np.concatenate(ternary, dtype=np.float32) / 2


@kernel
def _compare(gray: Pixels, codes: Pixels) -> None:
    """Set a bit for each neighbor that is: no darker, far off, clearly brighter, clearly darker."""
    height, width = codes.shape[1:]
    rows, columns = (0, 0, 0, 1, 2, 2, 2, 1), (0, 1, 2, 2, 2, 1, 0, 0)
    # The plane is walked as one long row, so that the loops vectorize; its seams are left out.
    flat, stride = gray.ravel(), width + 2
    length = height * stride - 2
    centers = flat[stride + 1 : stride + 1 + length]
    wide = np.zeros((4, height * stride), np.uint8)
    total = 0
    for bit in range(8):
        neighbors = flat[rows[bit] * stride + columns[bit] :]
        part = np.int32(0)
        for at in range(length):
            part = np.int32(part + abs(np.int32(np.int32(neighbors[at]) - np.int32(centers[at]))))
        total += part
    mean = np.uint8(total // (8 * length))
    signs, sizes, brighter, darker = wide[0], wide[1], wide[2], wide[3]
    for bit in range(8):
        neighbors, flag, none = flat[rows[bit] * stride + columns[bit] :], 1 << bit, 0
        for at in range(length):
            least = min(neighbors[at], centers[at])
            up, down = np.uint8(neighbors[at] - least), np.uint8(centers[at] - least)
            signs[at] |= flag if down == 0 else none
            sizes[at] |= flag if max(up, down) > mean else none
            brighter[at] |= flag if up > NOISE else none
            darker[at] |= flag if down > NOISE else none
    for plane in range(4):
        for y in range(height):
            source, target = wide[plane, y * stride :], codes[plane, y]
            for x in range(width):
                target[x] = source[x]
