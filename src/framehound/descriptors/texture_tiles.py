"""The texture of a picture's parts, so that a region's texture is found anywhere in it."""

import numpy as np

from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.encodings import Dense
from framehound.descriptors.signatures import TEXTURE, texture_signature
from framehound.records.arrays import Floats, Pixels

_ACROSS = 3


def texture_tiles(rgb: Pixels) -> Floats:
    """The texture signature of the whole picture, then of 3 x 3 overlapping quarters, as rows."""
    height, width = rgb.shape[:2]
    tall, wide = (height + 1) // 2, (width + 1) // 2
    tops, lefts = (
        np.linspace(0, room, _ACROSS, dtype=int) for room in (height - tall, width - wide)
    )
    tiles = [rgb[top : top + tall, left : left + wide] for top in tops for left in lefts]
    return np.stack([texture_signature(part) for part in (rgb, *tiles)])


def nearest_tile_distance(query: Floats, rows: Floats) -> Floats:
    """1 - the cosine between the whole of the query and the part of each row that fits it best."""
    parts = 1 + _ACROSS**2
    cosines = rows.reshape(*rows.shape[:-1], parts, -1) @ query.reshape(parts, -1)[0]
    distances: Floats = 1 - cosines.max(axis=-1)
    return distances


TEXTURE_TILES = Descriptor(
    name="texture-tiles",
    version=TEXTURE.version,
    family="texture",
    summary="Texture signatures of nine overlapping parts; the best part counts",
    describe=lambda rgb: texture_tiles(rgb).ravel(),
    encoding=Dense("i1", 1 / 127),
    distance=nearest_tile_distance,
    longest=384,
    typical_distance=1.0,
    shortlist=(TEXTURE, 50_000),
)
