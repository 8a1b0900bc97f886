"""A picture's regions in brief, and the spatial relations between them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from framehound.descriptors.color_spaces import to_lab
from framehound.descriptors.inputs import checked_picture
from framehound.descriptors.regions import reduced, region_means, segment_regions, shared_borders
from framehound.records.arrays import Floats, Integers, Mask, Pixels
from framehound.records.errors import UsageError

MOST_REGIONS = 10
_TOUCHES, _INSIDE = 1, 2
_LAB_OFFSET = np.array([0, 128, 128], np.float32)


class Regions(NamedTuple):
    """The regions of n pictures, largest first. Places that no region fills have share 0.

    Centers and spreads are (x, y), as shares of the width and height. A spread is a standard
    deviation. `ties[p, a, b]` tells whether region a of picture p touches b, or is inside it.
    """

    colors: Floats  # (n, 10, 3), in Lab
    shares: Floats  # (n, 10)
    centers: Floats  # (n, 10, 2)
    spreads: Floats  # (n, 10, 2)
    ties: Pixels  # (n, 10, 10)

    @classmethod
    def of(cls, vectors: Floats) -> "Regions":
        """Unpack one `region_vector`, or one in each row."""
        table = np.reshape(vectors, (-1, MOST_REGIONS, 8 + MOST_REGIONS))
        colors, measures = table[..., :3] - _LAB_OFFSET, table[..., 3:8] / np.float32(255)
        ties = table[..., 8:].astype(np.uint8)
        return cls(colors, np.square(measures[..., 0]), measures[..., 1:3], measures[..., 3:], ties)


def region_vector(rgb: Pixels) -> Floats:
    """Segment a picture and sum up its regions in 180 numbers from 0 to 255. See `Regions`."""
    small = reduced(checked_picture(rgb))
    labels = segment_regions(small, most=MOST_REGIONS)
    rows, columns = np.indices(labels.shape) + 0.5
    places = np.dstack([columns, rows]) / labels.shape[::-1]
    centers = region_means(labels, places)
    spreads = np.sqrt(region_means(labels, (places - centers[labels]) ** 2))
    sizes = np.sqrt(np.bincount(labels.ravel()) / labels.size)
    colors = region_means(labels, to_lab(small)) + _LAB_OFFSET
    ties = _TOUCHES * (shared_borders(labels) > 1) + _INSIDE * _containment(labels)
    measures = np.column_stack([colors, 255 * sizes, 255 * centers, 255 * spreads, ties])
    unused = MOST_REGIONS - len(sizes)
    return np.pad(measures, (0, unused)).astype(np.float32).ravel()


def _containment(labels: Integers) -> Mask:
    """Whether nine tenths of region a lie within the convex hull of region b, and not b in a's."""
    import cv2

    areas = np.bincount(labels.ravel())
    covered = np.empty((len(areas), len(areas)))
    for region in range(len(areas)):
        corners = cv2.convexHull(cv2.findNonZero((labels == region).astype(np.uint8)))
        hull = cv2.fillConvexPoly(np.zeros(labels.shape, np.uint8), corners, (1,))
        covered[:, region] = np.bincount(labels[hull > 0], minlength=len(areas)) / areas
    inside: Mask = (covered >= 0.9) & (covered > covered.T)
    return inside


def order_along(centers: Floats, spreads: Floats) -> Floats:
    """Along one axis: near 1 where region a clearly comes before b, and near -1 where after."""
    offsets = centers[:, np.newaxis] - centers[..., np.newaxis]
    apart = offsets / (spreads[:, np.newaxis] + spreads[..., np.newaxis] + 0.01)
    orders: Floats = np.tanh(apart * np.abs(apart))
    return orders


def _before(regions: Regions, axis: int) -> Floats:
    """How clearly a lies before b along an axis: their order, times their being in line."""
    order = order_along(regions.centers[..., axis], regions.spreads[..., axis])
    offsets = np.abs(regions.centers[:, np.newaxis] - regions.centers[:, :, np.newaxis])
    # An even band reaches the square root of 3 deviations to either side of its center.
    reach = 3**0.5 * (regions.spreads[:, np.newaxis] + regions.spreads[:, :, np.newaxis])
    along, gap = offsets[..., axis], np.maximum(offsets - reach, 0)[..., 1 - axis]
    degrees: Floats = np.maximum(order, 0) * along**2 / (along**2 + gap**2 + 1e-9)
    return degrees


def _left_of(regions: Regions) -> Floats:
    return _before(regions, 0)


def _above(regions: Regions) -> Floats:
    return _before(regions, 1)


def _beside(regions: Regions) -> Floats:
    left = _left_of(regions)
    return left + left.mT


def _inside(regions: Regions) -> Floats:
    return (regions.ties & _INSIDE > 0).astype(np.float32)


def _touching(regions: Regions) -> Floats:
    return (regions.ties & _TOUCHES > 0).astype(np.float32)


RELATIONS: dict[str, Callable[[Regions], Floats]] = {
    "above": _above,
    "below": lambda regions: _above(regions).mT,
    "left of": _left_of,
    "right of": lambda regions: _left_of(regions).mT,
    "beside": _beside,
    "inside": _inside,
    "around": lambda regions: _inside(regions).mT,
    "touching": _touching,
}


def spatial_relation(regions: Regions, name: str) -> Floats:
    """`[p, a, b]` is the degree, from 0 to 1, to which region a of picture p is `name` b."""
    if name not in RELATIONS:
        raise UsageError(f"{name!r} is no relation; use one of: {', '.join(RELATIONS)}")
    present = regions.shares > 0
    degrees: Floats = RELATIONS[name](regions) * (present[:, :, None] & present[:, None])
    return degrees
