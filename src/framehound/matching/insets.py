"""Finds a picture within a picture: a player in a page, or a screen in a photo."""

import cv2
import numpy as np

from framehound.matching.placement import Placement, corners
from framehound.pixels.scale import fitted_size, shrink
from framehound.records.arrays import Doubles, Pixels

_SIDE = 480
_AREAS = 0.08, 0.92  # As shares of the picture.
_MOST = 2


def find_insets(gray: Pixels) -> list[Placement]:
    """The placements of the largest four-sided outlines, inner ones before those around them."""
    size = fitted_size(gray.shape[1], gray.shape[0], _SIDE)
    edges = cv2.Canny(cv2.GaussianBlur(shrink(gray, *size), (3, 3), 0), 12, 36)
    closed = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((2, 2), np.uint8))
    quadrilaterals = []
    for contour in cv2.findContours(closed, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        hull = cv2.convexHull(contour)
        share = cv2.contourArea(hull) / edges.size
        if _AREAS[0] < share < _AREAS[1]:
            outline = cv2.approxPolyDP(hull, 0.012 * cv2.arcLength(hull, True), True)
            if len(outline) == 4 and cv2.contourArea(outline) > 0.95 * share * edges.size:
                quadrilaterals.append((share, (outline.reshape(4, 2) + 0.5) / size))
    placements: list[Placement] = []
    last_share = np.inf
    for share, points in sorted(quadrilaterals, key=lambda entry: -entry[0]):
        if share < 0.96 * last_share:  # An edge has an outline on each of its sides.
            placements.append(_placement(points))
            last_share = share
    return placements[:_MOST][::-1]


def _placement(points: Doubles) -> Placement:
    x, y = (points - points.mean(axis=0)).T
    clockwise = points[np.argsort(np.arctan2(y, x))]
    square = corners(np.eye(3))
    matrix = cv2.getPerspectiveTransform(square.astype(np.float32), clockwise.astype(np.float32))
    return np.asarray(matrix, np.float64)
