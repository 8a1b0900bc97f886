"""Single numbers that describe the shape of a region, whatever its place, size and rotation.

Each takes a mask: a two-dimensional array that is true on the region.
"""

import numpy as np

from framehound.descriptors.contours import checked_mask
from framehound.records.arrays import Doubles, Floats, Mask


def bounding_rectangle(mask: Mask) -> Doubles:
    """The corners (x, y) of the smallest rectangle around the region, at any angle, as (4, 2)."""
    import cv2

    return cv2.boxPoints(cv2.minAreaRect(_hull(mask))).astype(np.float64)


def rectangularity(mask: Mask) -> float:
    """The region's area divided by that of its smallest bounding rectangle.

    It is 1 for a rectangle, pi / 4 for an ellipse and 1 / 2 for a triangle.
    """
    short, long = _sides(mask)
    return min(1.0, int(np.count_nonzero(mask)) / (short * long))


def elongatedness(mask: Mask, *, curved: bool = False) -> float:
    """The long side of the smallest bounding rectangle divided by its short side.

    That says little of a bent region, such as a snake. With `curved` it is area / (2 d)^2
    instead, where 2 d is the greatest thickness. Both give 5 for a straight bar of 50 by 10.
    """
    if curved:
        return int(np.count_nonzero(mask)) / float(2 * depths(mask).max()) ** 2
    short, long = _sides(mask)
    return long / short


def solidity(mask: Mask) -> float:
    """The region's area divided by that of its convex hull."""
    import cv2

    return min(1.0, int(np.count_nonzero(mask)) / cv2.contourArea(_hull(mask)))


def depths(mask: Mask) -> Floats:
    """Each pixel's distance to the nearest pixel outside the region or beyond the picture."""
    import cv2

    padded = np.pad(checked_mask(mask), 1)
    distances = cv2.distanceTransform(padded, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    return np.asarray(distances[1:-1, 1:-1], np.float32)


def _sides(mask: Mask) -> list[float]:
    corners = bounding_rectangle(mask)
    return sorted(np.hypot(*np.diff(corners[:3], axis=0).T).tolist())


def _hull(mask: Mask) -> Floats:
    """The convex hull of the pixels as unit squares, so that even one pixel has an area."""
    import cv2

    contours, _ = cv2.findContours(checked_mask(mask), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    corners = np.concatenate(contours) + np.array([[-1, -1], [-1, 1], [1, 1], [1, -1]]) / 2
    return np.asarray(cv2.convexHull(corners.reshape(-1, 2).astype(np.float32)), np.float32)
