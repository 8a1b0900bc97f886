"""Which descriptors a query weighs, and under which distance."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import cast

import numpy as np

from framehound.descriptors.descriptor import Descriptor, DistanceFunction
from framehound.descriptors.encodings import Direction, Sparse
from framehound.descriptors.group_rows import AVERAGE
from framehound.descriptors.meaning import meaning_descriptor
from framehound.descriptors.table import DESCRIPTORS, rows_named
from framehound.neighbors.distances import DISTANCES, bin_similarity, distance_name
from framehound.records.arrays import Floats
from framehound.records.errors import FramehoundError, UsageError
from framehound.store.database import Store
from framehound.store.models import chosen_model


@dataclass(frozen=True)
class Ingredient:
    """A descriptor in a blend. `label` is the name under which a hit shows its part."""

    descriptor: Descriptor
    weight: float
    label: str
    distance: str | None = None

    @property
    def is_direction(self) -> bool:
        return isinstance(self.descriptor.encoding, Direction)

    @cached_property
    def compare(self) -> DistanceFunction:
        return distance_function(self.descriptor, self.distance)


def blend_of(store: Store, by: Mapping[str, float], distance: str | None) -> list[Ingredient]:
    """The ingredients that `by` names, or the default ones, with weights that sum to 1.

    A chosen distance is one between histograms, so with it "color" means the average histogram.
    """
    if by or distance:
        named = [
            (row, weight * row_weight, name)
            for name, weight in (by or {"color": 1.0}).items()
            for row, row_weight in _weighted_rows(store, name, distance)
        ]
    else:
        rows = [*DESCRIPTORS.values(), *_meaning(store)]
        named = [(row, row.blend_weight, row.family) for row in rows if row.blend_weight]
    if distance and not any(_is_histogram(row) for row, _, _ in named):
        raise UsageError(
            f"{', '.join(by)} has a distance of its own; choose a distance only for a histogram, "
            "such as average, median or hsv"
        )
    total = sum(weight for _, weight, _ in named)
    return [
        Ingredient(row, weight / total, label, distance if _is_histogram(row) else None)
        for row, weight, label in named
    ]


def distance_function(descriptor: Descriptor, name: str | None = None) -> DistanceFunction:
    """The descriptor's own distance, or a named one. "minkowski:4" sets that one's order."""
    chosen = name or descriptor.distance
    if not isinstance(chosen, str):
        return chosen
    kind, _, order = chosen.partition(":")
    options: dict[str, object] = {}
    if (kind := distance_name(kind)) == "quadratic" and descriptor.bin_centers:
        options["similarity"] = _similarity(descriptor.bin_centers)
    if order:
        options["order"] = _minkowski_order(kind, order)
    measure = cast(DistanceFunction, partial(DISTANCES[kind], **options))
    if descriptor.rescaled:
        return lambda query, rows: measure(_as_shares(query), _as_shares(rows))
    return measure


@lru_cache(maxsize=16)
def _similarity(bin_centers: Callable[[], Floats]) -> Floats:
    """It has over a million entries, and the group histograms all share it."""
    return bin_similarity(bin_centers()).astype(np.float32)


def _weighted_rows(store: Store, name: str, distance: str | None) -> list[tuple[Descriptor, float]]:
    if name == "meaning" and not _meaning(store):
        from framehound.search.words import hint

        raise FramehoundError(hint(store))
    if name == "color" and distance:
        return [(AVERAGE, 1.0)]
    rows = _meaning(store) if name == "meaning" else rows_named(name)
    total = sum(row.family_weight for row in rows)
    return [(row, row.family_weight / total if total else 1.0) for row in rows]


def _meaning(store: Store) -> list[Descriptor]:
    model = chosen_model(store, "meaning")
    return [meaning_descriptor(model)] if model else []


def _is_histogram(descriptor: Descriptor) -> bool:
    return isinstance(descriptor.encoding, Sparse)


def _minkowski_order(kind: str, text: str) -> float:
    if kind != "minkowski" or not text.replace(".", "", 1).isdecimal():
        raise UsageError(f"{kind}:{text} is not a distance; an order is given as in minkowski:4")
    return float(text)


def _as_shares(histograms: Floats) -> Floats:
    shares: Floats = histograms / histograms.sum(axis=-1, keepdims=True).clip(1e-9)
    return shares
