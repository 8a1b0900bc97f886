"""How close each segment is to the examples, under one descriptor."""

import math
import threading
from dataclasses import dataclass
from functools import partial, reduce

import numpy as np

from framehound.descriptors.descriptor import Descriptor
from framehound.indexing.describing import fill_segments
from framehound.records.arrays import Floats, Integers
from framehound.records.progress import OnProgress
from framehound.search.columns import Column
from framehound.search.comparing import Ingredient
from framehound.search.examples import Sample
from framehound.search.feedback import discounted, moved_query
from framehound.search.holdings import column
from framehound.search.selection import best_slots
from framehound.store.database import Store

# Of many examples, only so many are each compared with every segment: for signatures, as many
# as make this number of comparisons.
_MOST_COSINES = 8_000_000
_MOST_EXAMPLES = 16

# Searches that need the same values wait for them, and do not each compute them.
_filling = threading.Lock()


def filled_column(
    store: Store, descriptor: Descriptor, segments: Integers, on_progress: OnProgress
) -> Column:
    """The descriptor's values, first computed for those of `segments` that lack one."""
    values = column(store, descriptor)
    if descriptor.computed_on == "request" or values.holds(segments).all():
        return values
    with _filling:
        missing = segments[~column(store, descriptor).holds(segments)]
        fill_segments(store, descriptor, missing.tolist(), on_progress)
    return column(store, descriptor)


def vectors_of(samples: list[Sample], descriptor: Descriptor) -> Floats:
    """The rows of all `samples`, or an array without rows."""
    rows = [sample.vectors(descriptor) for sample in samples]
    return np.concatenate(rows) if rows else np.zeros((0, 1), np.float32)


@dataclass(frozen=True)
class Likeness:
    """Scores from 1, for an example itself, to about 1/4 for what is unrelated, and on to 0."""

    store: Store
    exact: bool
    on_progress: OnProgress

    def scores(
        self, segments: Integers, ingredient: Ingredient, liked: list[Sample], unliked: list[Sample]
    ) -> Floats:
        """Segments that are not on a descriptor's shortlist score below all that are."""
        shortlist = ingredient.descriptor.shortlist
        if self.exact or not shortlist or len(segments) <= shortlist[1]:
            return self._compared(segments, ingredient, liked, unliked)
        quick, count = shortlist
        scores = self._compared(segments, Ingredient(quick, 1.0, quick.name), liked, unliked)
        slots = np.sort(best_slots(scores, count))
        best = self._compared(segments[slots], ingredient, liked, unliked)
        scores *= best.min()
        scores[slots] = best
        return scores

    def closeness(self, segments: Integers, ingredient: Ingredient, vectors: Floats) -> Floats:
        """4^(-d / typical) for the distance d to the nearest of `vectors`; 0 without a value."""
        values = filled_column(self.store, ingredient.descriptor, segments, self.on_progress)
        if ingredient.is_direction:
            spread = self._spread(vectors, max(1, _MOST_COSINES // len(segments)))
            distances = reduce(np.maximum, values.cosines(segments, spread))
            np.subtract(1, distances, out=distances)
        else:
            spread = self._spread(vectors, _MOST_EXAMPLES)
            distances = _distances(values, segments, ingredient, spread)
        typical = ingredient.descriptor.typical_distance or float(np.nanmean(distances)) or 1.0
        # In place, because a million scores are written faster than new memory is mapped.
        distances *= np.log(1 / 4, dtype=np.float32) / typical
        np.exp(np.minimum(distances, 0, out=distances), out=distances)
        closeness: Floats = np.fmax(distances, 0, out=distances)
        return closeness

    def _compared(
        self, segments: Integers, ingredient: Ingredient, liked: list[Sample], unliked: list[Sample]
    ) -> Floats:
        good, bad = (vectors_of(samples, ingredient.descriptor) for samples in (liked, unliked))
        to = partial(self.closeness, segments, ingredient)
        if not len(good):
            return 1 - to(bad)
        closeness = to(good)
        if ingredient.is_direction and len(good) + len(bad) > 1:
            closeness += to(moved_query(good, bad)[np.newaxis])
            closeness /= 2
        return discounted(closeness, to(bad)) if len(bad) else closeness

    def _spread(self, vectors: Floats, most: int) -> Floats:
        return vectors if self.exact else vectors[:: math.ceil(len(vectors) / most)]


def _distances(
    values: Column, segments: Integers, ingredient: Ingredient, vectors: Floats
) -> Floats:
    """A descriptor's own function may weigh rows against each other, so it gets them all."""
    if isinstance(ingredient.descriptor.distance, str):
        blocks = values.blocks(segments)
    else:
        blocks = iter([(np.arange(len(segments)), values.values(segments))])
    distances = np.full(len(segments), np.nan, np.float32)
    for slots, rows in blocks:
        distances[slots] = np.min([ingredient.compare(each, rows) for each in vectors], axis=0)
    return distances
