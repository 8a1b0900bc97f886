"""Histograms of how each pixel compares with its eight neighbors."""

import numpy as np

from framehound.descriptors.inputs import checked_picture
from framehound.kernels import kernel
from framehound.records.arrays import Floats, Pixels

Tally = np.typing.NDArray[np.int32]

# In gray levels: a ternary pattern takes smaller differences for noise.
NOISE = 6

_BITS = np.arange(256)[:, np.newaxis] >> np.arange(8) & 1
# A pattern is uniform if its ones form one arc (Ojala et al., 2002). All others share a bin.
_IS_UNIFORM = np.count_nonzero(np.roll(_BITS, 1, axis=1) != _BITS, axis=1) <= 2
_UNIFORM_BIN = np.where(_IS_UNIFORM, _IS_UNIFORM.cumsum() - 1, 58).astype(np.uint8)
_ARC_LENGTH = np.where(_IS_UNIFORM, _BITS.sum(axis=1), 9).astype(np.uint8)


def local_patterns(gray: Pixels) -> tuple[Floats, Floats]:
    """A plane's completed binary patterns (200 bins) and ternary patterns (118 bins).

    The first counts, together, the arc of neighbors that are at least as bright, the arc that
    differs by more than the mean difference, and whether the pixel is above the mean: it ignores
    rotation and contrast (Guo et al., 2010). The second counts the arcs that are clearly brighter,
    then those clearly darker, each with its direction (Tan and Triggs, 2010).
    """
    gray = np.require(checked_picture(gray, ("gray",)), np.uint8, ["C", "W"])
    completed, ternary = np.zeros(200, np.int32), np.zeros(118, np.int32)
    if min(gray.shape) >= 3:
        _count(gray, int(gray.mean()), _patterns(gray.ravel(), gray.shape[1]), completed, ternary)
    pixels = np.float32(max(completed.sum(), 1))
    return completed.astype(np.float32) / pixels, ternary.astype(np.float32) / (2 * pixels)


@kernel
def _patterns(flat: Pixels, width: int) -> Pixels:
    """A bit for each neighbor that is: no darker; far off; clearly brighter; clearly darker.

    The plane is walked as one long row, so that the loops vectorize.
    """
    ring = (0, 1, 2, width + 2, 2 * width + 2, 2 * width + 1, 2 * width, width)
    centers = flat[width + 1 : -width - 1]
    total = 0
    for start in ring:
        neighbors, part = flat[start:], np.int32(0)
        for at in range(len(centers)):
            part = np.int32(part + abs(np.int32(np.int32(neighbors[at]) - np.int32(centers[at]))))
        total += int(part)
    mean = np.uint8(total // (8 * len(centers)))
    patterns = np.zeros((4, len(centers)), np.uint8)
    signs, sizes, brighter, darker = patterns[0], patterns[1], patterns[2], patterns[3]
    for bit, start in enumerate(ring):
        neighbors, flag = flat[start:], 1 << bit
        for at in range(len(centers)):
            least = min(neighbors[at], centers[at])
            up, down = np.uint8(neighbors[at] - least), np.uint8(centers[at] - least)
            signs[at] |= flag if down == 0 else 0
            sizes[at] |= flag if max(up, down) > mean else 0
            brighter[at] |= flag if up > NOISE else 0
            darker[at] |= flag if down > NOISE else 0
    return patterns


@kernel
def _count(gray: Pixels, mean: int, patterns: Pixels, completed: Tally, ternary: Tally) -> None:
    """Count the patterns of all pixels but those on the border."""
    height, width = gray.shape
    for y in range(height - 2):
        row, centers = patterns[:, y * width :], gray[y + 1, 1:]
        for x in range(width - 2):
            arcs = _ARC_LENGTH[row[0, x]] * 20 + _ARC_LENGTH[row[1, x]] * 2
            completed[np.uint8(arcs + (centers[x] > mean))] += 1
            ternary[_UNIFORM_BIN[row[2, x]]] += 1
            ternary[np.uint8(59 + _UNIFORM_BIN[row[3, x]])] += 1
