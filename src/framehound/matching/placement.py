"""Where a source frame lies in a still.

A placement is a homography from the source to the still. Both are measured as shares of their
width and height, so it holds at any resolution. A negative determinant means mirrored.
"""

import numpy as np

from framehound.records.arrays import Doubles

Placement = Doubles
Rectangle = tuple[float, float, float, float]  # Left, top, right and bottom.

WHOLE: Rectangle = (0.0, 0.0, 1.0, 1.0)
MIRROR = np.array([[-1.0, 0, 1], [0, 1, 0], [0, 0, 1]])
QUARTER_TURN = np.array([[0.0, 1, 0], [-1, 0, 1], [0, 0, 1]])  # As `numpy.rot90` turns.

_EXACT = 0.004  # Edges this close, as a share of the frame, are taken to coincide.


def filling(rectangle: Rectangle) -> Placement:
    """The placement of a source that fills this rectangle of the still."""
    left, top, right, bottom = rectangle
    return np.array([[right - left, 0, left], [0, bottom - top, top], [0, 0, 1]])


def to_pixels(width: float, height: float) -> Doubles:
    """From shares to OpenCV's pixel coordinates, in which pixel centers are whole numbers."""
    return np.array([[width, 0, -0.5], [0, height, -0.5], [0, 0, 1]])


def corners(placement: Placement, rectangle: Rectangle = WHOLE) -> Doubles:
    """Where the rectangle's corners land, clockwise from the top left."""
    left, top, right, bottom = rectangle
    points = np.array([[left, top, 1], [right, top, 1], [right, bottom, 1], [left, bottom, 1]])
    mapped = points @ placement.T
    return np.asarray(mapped[:, :2] / mapped[:, 2:])


def bounds(points: Doubles) -> Rectangle:
    """The points' bounding rectangle, within the frame."""
    (left, top), (right, bottom) = np.clip([points.min(axis=0), points.max(axis=0)], 0, 1).tolist()
    return left, top, right, bottom


def area(rectangle: Rectangle) -> float:
    left, top, right, bottom = rectangle
    return (right - left) * (bottom - top)


def is_mirrored(placement: Placement) -> bool:
    return bool(np.linalg.det(placement) * placement[2, 2] ** 3 < 0)


def is_sane(placement: Placement) -> bool:
    """Whether a still could show a source like this: not folded, and not in tiny part."""
    if not np.isfinite(placement).all():
        return False
    depths = np.array([[0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1]]) @ placement[2]
    if depths.min() <= 0.4 * depths.max():
        return False
    return bool(0.02 < abs(np.linalg.det(placement)) / depths.mean() ** 3 < 12)


def oddness(placement: Placement, picture: Rectangle) -> float:
    """From 0 to 4: in how many ways the still's `picture` is not simply the whole source.

    In a pan or a zoom, many frames fit a still once it is shifted. The one that needs no
    shifting, or only a centered crop, is the likeliest.
    """
    points = corners(np.linalg.inv(placement), picture)
    center, size = points.mean(axis=0), np.ptp(points, axis=0)
    skew = np.abs(np.abs(points - center) - size / 2).max()
    departures = np.array([*np.abs(center - 0.5), np.abs(size - 1).min() / 2, skew])
    return float(np.minimum(departures / _EXACT, 1).sum())
