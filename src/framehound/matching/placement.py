"""Where a source frame lies in a still.

A placement is a homography from the source to the still. Both are measured as shares of their
width and height, so it holds at any resolution. A negative determinant means mirrored.
"""

from typing import NamedTuple

import numpy as np

from framehound.records.arrays import Doubles

Placement = Doubles
Rectangle = tuple[float, float, float, float]  # Left, top, right and bottom.

WHOLE: Rectangle = (0.0, 0.0, 1.0, 1.0)
MIRROR = np.array([[-1.0, 0, 1], [0, 1, 0], [0, 0, 1]])
_TURN = np.array([[0.0, -1, 1], [1, 0, 0], [0, 0, 1]])
QUARTER_TURNS = [np.linalg.matrix_power(_TURN, turns) for turns in (1, 2, 3)]  # Clockwise.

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


def corners_in_source(placement: Placement, rectangle: Rectangle = WHOLE) -> Doubles:
    """Where the corners of a rectangle of the still lie in the source."""
    return corners(np.asarray(np.linalg.inv(placement), np.float64), rectangle)


def shown_part(placement: Placement, picture: Rectangle) -> Rectangle:
    """The part of the source that lies within the still's `picture`."""
    points = corners_in_source(placement, picture)
    (left, top), (right, bottom) = np.clip([points.min(axis=0), points.max(axis=0)], 0, 1).tolist()
    return left, top, right, bottom


def area(rectangle: Rectangle) -> float:
    left, top, right, bottom = rectangle
    return (right - left) * (bottom - top)


def is_mirrored(placement: Placement) -> bool:
    return bool(np.linalg.det(placement) * placement[2, 2] ** 3 < 0)


def rotation(placement: Placement) -> int:
    """By how many degrees, to the nearest 90, the still shows the source turned clockwise."""
    top_left, top_right, bottom_right, bottom_left = corners(placement)
    across, down = bottom_left + bottom_right - top_left - top_right
    return round(float(np.arctan2(-across, down)) / (np.pi / 2)) % 4 * 90


def keystone(placement: Placement) -> float:
    """How far the source's outline is from a parallelogram, as a share of its size."""
    points = corners(placement)
    return float(np.abs([1, -1, 1, -1] @ points).max() / np.ptp(points, axis=0).max())


def is_sane(placement: Placement, smallest: float = 0.02) -> bool:
    """Whether a still could show a source like this: not folded, and not in tiny part."""
    if not np.isfinite(placement).all():
        return False
    depths = np.array([[0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1]]) @ placement[2]
    if depths.min() <= 0.4 * depths.max():
        return False
    return bool(smallest < abs(np.linalg.det(placement)) / depths.mean() ** 3 < 12)


class Framing(NamedTuple):
    """How a still's picture lies on the source, in shares of the source.

    A still is a part of its source or, as a screenshot is, holds all of it. With a `shift`,
    it shows something beyond one edge and lacks the other: the camera has moved. `oddness`
    counts, from 0 to 4, the ways in which it is not simply the whole source.

    In a pan or a zoom many frames fit a still, once they are moved. The one that needs no moving,
    or only a centered crop, is the likeliest; the others' costs grow by the share `penalty`.
    """

    holds_all: bool
    skew: float
    shift: float
    oddness: float
    penalty: float


def framing_of(placement: Placement, picture: Rectangle) -> Framing:
    points = corners_in_source(placement, picture)
    low, high, center = points.min(axis=0), points.max(axis=0), points.mean(axis=0)
    skew = float(np.abs(np.abs(points - center) - (high - low) / 2).max())
    holds_all = bool(low.max() < 0.01 and high.min() > 0.99 and (high - low).max() > 1.1)
    shift = float(max(0, np.minimum(-low, 1 - high).max(), np.minimum(low, high - 1).max()))
    off_center, resized = np.abs(center - 0.5), np.abs(high - low - 1).min() / 2
    oddness = float(np.minimum(np.array([*off_center, resized, skew]) / _EXACT, 1).sum())
    penalty = 0.05 * oddness + min(1, shift / _EXACT) + 20 * shift
    overhang = max(0, -low.min(), high.max() - 1)
    penalty += 0.3 * min(1, overhang / _EXACT) + 6 * min(overhang, 0.1)
    if resized < _EXACT:
        penalty += 0.2 * min(1, off_center.max() / _EXACT) + 4 * min(off_center.max(), 0.1)
    return Framing(holds_all, skew, shift, oddness, float(penalty))
