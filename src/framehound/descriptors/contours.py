"""The boundary of a region, and the lecture's three ways to write it down.

A mask is a two-dimensional array that is true on the region. Points are (x, y) in pixels, with y
pointing down, and a contour is closed: its last point leads back to its first.
"""

import numpy as np

from framehound.records.arrays import Doubles, Integers, Mask, Pixels
from framehound.records.errors import UsageError

# Freeman's direction for each step, indexed by (dy + 1, dx + 1): 0 is east and 2 is north.
_DIRECTIONS = np.array([[3, 2, 1], [4, -1, 0], [5, 6, 7]])


def checked_mask(mask: Mask) -> Pixels:
    """`mask` as zeros and ones, once it is known to hold a region."""
    region = np.asarray(mask) != 0
    if region.ndim != 2:
        raise UsageError(f"a mask has two dimensions, not {region.ndim}")
    if not region.any():
        raise UsageError("the mask is empty, so it has no shape")
    return np.ascontiguousarray(region, dtype=np.uint8)


def outer_contour(mask: Mask) -> Integers:
    """The boundary pixels of the piece that encloses the most area, as (n, 2).

    They run counterclockwise on screen, from the leftmost pixel of the top row.
    """
    import cv2

    contours, _ = cv2.findContours(checked_mask(mask), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    largest = max(contours, key=lambda contour: cv2.contourArea(contour) + len(contour) / 2)
    return largest[:, 0].astype(np.int64)


def resample_contour(contour: Integers | Doubles, points: int) -> Doubles:
    """So many `points` at equal steps along a contour, starting at its first."""
    closed = np.concatenate([contour, contour[:1]]).astype(np.float64)
    along = np.concatenate([[0], np.hypot(*np.diff(closed, axis=0).T).cumsum()])
    stops = np.linspace(0, along[-1], points, endpoint=False)
    return np.column_stack([np.interp(stops, along, axis) for axis in closed.T])


def chain_code(mask: Mask, *, normalized: bool = False) -> Integers:
    """Freeman's eight-direction chain code of the outer contour.

    0 is a step east, and each further number turns 45 degrees counterclockwise. With
    `normalized`, the code holds the turns between steps, modulo 8, from the start that makes it
    the smallest number. That form is the same after a move or a quarter turn.

    >>> chain_code(np.ones((2, 3), bool)).tolist()
    [6, 0, 0, 2, 4, 4]
    """
    contour = outer_contour(mask)
    if len(contour) == 1:
        return np.zeros(0, np.int64)
    dx, dy = (np.roll(contour, -1, axis=0) - contour).T
    code: Integers = _DIRECTIONS[dy + 1, dx + 1].astype(np.int64)
    if not normalized:
        return code
    turns = ((np.roll(code, -1) - code) % 8).astype(np.uint8).tobytes()
    smallest = min(turns[start:] + turns[:start] for start in range(len(turns)))
    return np.frombuffer(smallest, np.uint8).astype(np.int64)


def signature(mask: Mask, *, points: int = 128) -> Doubles:
    """The distance from the region's centroid to its boundary, at equal steps along it.

    It is divided by its mean and starts at the farthest point, so that neither size nor rotation
    changes it. A disk's signature is 1 throughout.
    """
    if points < 1:
        raise UsageError(f"a signature needs at least one point, not {points}")
    contour = outer_contour(mask)
    centroid = np.argwhere(mask).mean(axis=0)[::-1]
    farthest = np.hypot(*(contour - centroid).T).argmax()
    samples = resample_contour(np.roll(contour, -farthest, axis=0), points)
    radii: Doubles = np.hypot(*(samples - centroid).T)
    return radii / radii.mean() if radii.any() else np.ones(points)


def polygon_approximation(mask: Mask, *, tolerance: float = 0.04) -> Integers:
    """The corners of a polygon that follows the outer contour, as (n, 2).

    Ramer, Douglas and Peucker's splitting: a side is split at the boundary pixel farthest from
    it, until none is farther than `tolerance` times the square root of the region's area.
    """
    if not tolerance >= 0:
        raise UsageError(f"the tolerance cannot be negative: {tolerance}")
    contour = outer_contour(mask)
    allowed = tolerance * np.sqrt(np.count_nonzero(mask))
    # The point farthest from the middle is a corner, which the first pixel need not be.
    first = np.hypot(*(contour - contour.mean(axis=0)).T).argmax()
    closed = contour[np.arange(first, first + len(contour) + 1) % len(contour)]
    corners, sides = [0], [(0, len(contour))]
    while sides:
        start, end = sides.pop()
        strays = _distances_to_side(closed[start:end], closed[start], closed[end])
        if strays.max() > allowed:
            corners.append(start + int(strays.argmax()))
            sides += [(start, corners[-1]), (corners[-1], end)]
    polygon: Integers = closed[sorted(corners)]
    return polygon


def _distances_to_side(points: Integers, start: Integers, end: Integers) -> Doubles:
    side = end - start
    along = np.clip((points - start) @ side / max(side @ side, 1), 0, 1)
    distances: Doubles = np.hypot(*(points - start - along[:, None] * side).T)
    return distances
