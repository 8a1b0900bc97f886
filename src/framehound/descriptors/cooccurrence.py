"""The gray-level co-occurrence matrix, its moments, and matching by weighted moments."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from framehound.descriptors.color_spaces import to_gray
from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.encodings import Dense
from framehound.descriptors.inputs import checked_mask
from framehound.records.arrays import Doubles, Floats, Mask, Pixels
from framehound.records.errors import UsageError

_LEVELS = 32
_DIRECTIONS = ((1, 0), (1, 1), (0, 1), (-1, 1))
_DISTANCES = (1, 2, 4)


class Moments(NamedTuple):
    """What a co-occurrence matrix p says of a texture.

    Energy is the sum of p², entropy that of -p ln p, contrast that of (i - j)² p, and the inverse
    difference moment that of p / (1 + (i - j)²).
    """

    energy: float
    entropy: float
    contrast: float
    inverse_difference: float


def cooccurrence_matrix(
    levels: ArrayLike,
    offset: tuple[int, int] = (1, 0),
    *,
    count: int | None = None,
    mask: Mask | None = None,
    symmetric: bool = True,
    normed: bool = True,
) -> Doubles:
    """How often gray level j lies `offset` (right, down) from level i, of `count` levels.

    With a `mask`, both pixels must be in it.

    >>> picture = [[0, 0, 1, 1], [0, 0, 1, 1], [0, 2, 2, 2], [2, 2, 3, 3]]
    >>> cooccurrence_matrix(picture, normed=False).astype(int).tolist()
    [[4, 2, 1, 0], [2, 4, 0, 0], [1, 0, 6, 1], [0, 0, 1, 2]]
    """
    plane = np.asarray(levels)
    if plane.ndim != 2 or not plane.size or plane.dtype.kind not in "iu":
        raise UsageError("expected a 2-D array of whole gray levels")
    count = count or int(plane.max()) + 1
    if plane.min() < 0 or plane.max() >= count:
        raise UsageError(f"gray levels must run from 0 to {count - 1}")
    mask = None if mask is None else checked_mask(mask, plane)
    here, there = _pairs(plane.shape, offset)
    pairs = plane[here].astype(np.int64) * count + plane[there]
    pairs = pairs if mask is None else pairs[mask[here] & mask[there]]
    matrix = np.bincount(pairs.ravel(), minlength=count**2).reshape(count, count).astype(np.float64)
    matrix = matrix + matrix.T if symmetric else matrix
    return matrix / max(matrix.sum(), 1) if normed else matrix


def cooccurrence_moments(matrix: Doubles) -> Moments:
    """The moments of a matrix that sums to 1."""
    squares = np.square(np.subtract(*np.indices(matrix.shape)))
    filled = matrix[matrix > 0]
    return Moments(
        energy=float(filled @ filled),
        entropy=float(-filled @ np.log(filled)),
        contrast=float(np.sum(squares * matrix)),
        inverse_difference=float(np.sum(matrix / (1 + squares))),
    )


def texture_moments(picture: Pixels, mask: Mask | None = None) -> Floats:
    """`Moments` of 32 gray levels by distance (1, 2, 4) and direction (0° to 135°): 3 x 4 x 4."""
    levels = to_gray(picture) // (256 // _LEVELS)
    offsets = [(x * distance, y * distance) for distance in _DISTANCES for x, y in _DIRECTIONS]
    matrices = (cooccurrence_matrix(levels, at, count=_LEVELS, mask=mask) for at in offsets)
    return np.array(list(map(cooccurrence_moments, matrices)), np.float32).reshape(3, 4, 4)


def moment_distance(query: ArrayLike, rows: ArrayLike, weights: ArrayLike | None = None) -> Floats:
    """The sum of w |a - b| along the last axis. By default w is 1 / each moment's deviation.

    >>> moment_distance([1, 10], [[2, 30]], weights=[2, 0.1]).tolist()
    [4.0]
    """
    moments = np.asarray(rows, np.float32)
    if weights is None:
        deviations = np.atleast_2d(moments).std(axis=0)
        weights = 1 / np.where(deviations > 0, deviations, 1)
    distances: Floats = np.abs(moments - np.asarray(query, "f4")) @ np.asarray(weights, "f4")
    return distances


def _pairs(shape: tuple[int, ...], offset: tuple[int, int]) -> list[tuple[slice, ...]]:
    """The pixels that have a neighbor at `offset`, and those neighbors."""
    steps = list(zip(shape, offset[::-1], strict=True))
    return [
        tuple(
            slice(max(0, sign * step), max(0, size + min(0, sign * step))) for size, step in steps
        )
        for sign in (-1, 1)
    ]


def _leveled_moments(rgb: Pixels) -> Floats:
    """Energy and contrast span decades, so their logarithms are compared."""
    moments = texture_moments(rgb).reshape(-1, 4)
    moments[:, [0, 2]] = np.log(moments[:, [0, 2]] + (1e-4, 1e-2))
    return moments.ravel()


# One over each moment's deviation among photos.
_WEIGHTS = np.tile([1.05, 1.25, 1.7, 7.8], len(_DISTANCES) * len(_DIRECTIONS))

GLCM = Descriptor(
    name="glcm",
    version=1,
    family="texture",
    summary="Energy, entropy, contrast and inverse difference moment of gray-level co-occurrence",
    describe=_leveled_moments,
    encoding=Dense("<f2"),
    distance=lambda query, rows: moment_distance(query, rows, _WEIGHTS),
    longest=192,
)
