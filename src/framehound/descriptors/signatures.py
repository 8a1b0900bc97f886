"""Short signatures of color, texture and layout: the default blend.

A signature is a picture's histograms under one fixed linear map, which damps the directions in
which cropping, exposure and compression move them. `training/signatures.py` derives the maps from
unlabeled photos. They never depend on a library.
"""

from collections.abc import Callable
from functools import cache
from importlib.resources import files

import numpy as np

from framehound.descriptors.descriptor import Descriptor, Family
from framehound.descriptors.encodings import Direction, unit
from framehound.descriptors.inputs import checked_picture
from framehound.descriptors.signature_features import (
    color_features,
    layout_features,
    texture_features,
)
from framehound.records.arrays import Floats, Pixels


def color_signature(rgb: Pixels) -> Floats:
    """A unit vector of a picture's colors and of how they meet. Compare two by their cosine."""
    return _mapped("color", color_features(checked_picture(rgb)))


def texture_signature(rgb: Pixels) -> Floats:
    """A unit vector of a picture's gray-level patterns at three scales."""
    return _mapped("texture", texture_features(checked_picture(rgb)))


def layout_signature(rgb: Pixels) -> Floats:
    """A unit vector of where a picture's colors and edges lie."""
    return _mapped("layout", layout_features(checked_picture(rgb)))


def _mapped(family: str, features: Floats) -> Floats:
    mean, axes = _map(family)
    return unit(axes @ (features - mean))


@cache
def _map(family: str) -> tuple[Floats, Floats]:
    with files("framehound.descriptors").joinpath("signatures.npz").open("rb") as file:
        maps = np.load(file)
        return maps[f"{family}_mean"].astype(np.float32), maps[f"{family}_axes"].astype(np.float32)


def _row(
    family: Family, summary: str, describe: Callable[[Pixels], Floats], weight: float
) -> Descriptor:
    return Descriptor(
        name=f"{family}-signature",
        version=1,
        family=family,
        summary=summary,
        describe=describe,
        encoding=Direction(),
        distance="cosine",
        computed_on="index",
        family_weight=1.0,
        blend_weight=weight,
        typical_distance=1.0,
    )


COLOR = _row("color", "HSV histogram, correlogram and color steps", color_signature, 0.45)
TEXTURE = _row("texture", "Local binary and ternary patterns", texture_signature, 0.4)
LAYOUT = _row("layout", "Colors by zone and edges by cell", layout_signature, 0.15)
