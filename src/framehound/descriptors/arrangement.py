"""Pictures that are arranged alike: like regions, in like relations to each other."""

import numpy as np

from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.encodings import Dense
from framehound.descriptors.regions import SURFACE_WEIGHTS
from framehound.descriptors.relations import Regions, order_along, region_vector
from framehound.descriptors.signatures import LAYOUT
from framehound.records.arrays import Floats

# Rows compared at a time, so that the tables of region pairs stay in the processor's cache.
_BLOCK = 1024


def arrangement_distances(query: Floats, rows: Floats) -> Floats:
    """The distance, from 0 to 1, from one `region_vector` to each of several.

    Each region finds a partner of like color and size in the other picture. Two regions agree
    with their partners if they keep their order, across and down. So a group may move as
    a whole at little cost, but not swap places.
    """
    example = Regions.of(query)
    distances = np.empty(len(rows), np.float32)
    for start in range(0, len(rows), _BLOCK):
        others = Regions.of(rows[start : start + _BLOCK])
        likeness = _likeness(example, others)
        both_ways = _agreement(example, others, likeness) + _agreement(others, example, likeness.mT)
        distances[start : start + _BLOCK] = np.clip(1 - both_ways / 2, 0, 1)
    return distances


def _likeness(example: Regions, others: Regions) -> Floats:
    """`[p, a, b]`: how well region b of picture p stands in for region a of the example."""

    def traits(regions: Regions) -> Floats:
        # A step of 1 in each: 30 in Lab, a tenfold area, or the whole picture's width.
        sizes = np.log10(regions.shares + 1e-4)[..., np.newaxis]
        return np.concatenate([regions.colors * SURFACE_WEIGHTS / 30, sizes, regions.centers], 2)

    first, second = traits(example), traits(others)
    lengths = np.square(first).sum(axis=2)[..., None] + np.square(second).sum(axis=2)[:, None]
    likeness: Floats = np.exp(2 * first @ second.mT - lengths) * (others.shares > 0)[:, None]
    return likeness * (example.shares > 0)[..., np.newaxis]


def _agreement(first: Regions, second: Regions, likeness: Floats) -> Floats:
    """How much of `first` finds partners in `second`, and how well they keep its relations."""
    weights = np.sqrt(first.shares)
    weights /= weights.sum(axis=1, keepdims=True)
    found = weights * np.sqrt(likeness.max(axis=2))
    partners = likeness.argmax(axis=2)[..., np.newaxis]
    centers = np.take_along_axis(second.centers, partners, axis=1)
    spreads = np.take_along_axis(second.spreads, partners, axis=1)
    changes = [
        order_along(first.centers[..., axis], first.spreads[..., axis])
        - order_along(centers[..., axis], spreads[..., axis])
        for axis in (0, 1)
    ]
    agreeing = np.maximum(1 - (changes[0] ** 2 + changes[1] ** 2) / 2, 0)
    covered = np.square(found.sum(axis=1))
    kept = np.einsum("pa,pab,pb->p", found, agreeing, found) / (covered + 1e-9)
    # Most pairs involve a background, whose place says little, so a broken relation costs thrice.
    agreement: Floats = covered * kept**3
    return agreement


ARRANGEMENT = Descriptor(
    name="arrangement",
    version=1,
    family="layout",
    summary="The colors, sizes and places of up to ten regions, and how they relate",
    describe=region_vector,
    encoding=Dense("u1"),
    distance=arrangement_distances,
    typical_distance=0.8,
    shortlist=(LAYOUT, 20_000),
)
