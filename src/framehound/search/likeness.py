"""How close each segment is to the examples, under one descriptor."""

import math
import threading
from dataclasses import dataclass

import numpy as np

from framehound.descriptors.descriptor import Descriptor
from framehound.indexing.filling import fill_segments
from framehound.records.arrays import Floats
from framehound.records.progress import OnProgress
from framehound.search.columns import Column
from framehound.search.comparing import Ingredient
from framehound.search.examples import Sample
from framehound.search.feedback import discounted, moved_query
from framehound.search.holdings import column
from framehound.search.selection import Selection, best_slots
from framehound.store.database import Store

# Of many examples, only so many are each compared with every segment: for signatures, as many
# as make this number of comparisons.
_MOST_COSINES = 3_000_000
_MOST_EXAMPLES = 16

# Searches that need the same values wait for them, and do not each compute them.
_filling = threading.Lock()


def filled_column(
    store: Store, descriptor: Descriptor, selection: Selection, on_progress: OnProgress
) -> Column:
    """The descriptor's values, first computed for those of `selection` that lack one."""
    values = column(store, descriptor)
    if descriptor.computed_on == "request" or values.holds(selection).all():
        return values
    with _filling:
        missing = selection[~column(store, descriptor).holds(selection)]
        fill_segments(store, descriptor, missing.segments.tolist(), on_progress)
    return column(store, descriptor)


def vectors_of(samples: list[Sample], descriptor: Descriptor) -> Floats:
    """The rows of all `samples`, or an array without rows."""
    rows = [sample.vectors(descriptor) for sample in samples]
    return np.concatenate(rows) if rows else np.zeros((0, 1), np.float32)


@dataclass(frozen=True)
class Likeness:
    """Scores from 1, for an example itself, to about 1/4 for what is unrelated, and on to 0."""

    store: Store
    selection: Selection
    exact: bool
    on_progress: OnProgress

    def scores(self, ingredient: Ingredient, liked: list[Sample], unliked: list[Sample]) -> Floats:
        shortlist = ingredient.descriptor.shortlist
        if self.exact or not shortlist or len(self.selection) <= shortlist[1]:
            return self._compared(ingredient, liked, unliked)
        quick, count = shortlist
        scores = self.scores(Ingredient(quick, 1.0, quick.name), liked, unliked)
        slots = np.sort(best_slots(scores, count))
        among = Likeness(self.store, self.selection[slots], True, self.on_progress)
        best = among.scores(ingredient, liked, unliked)
        scores *= best.min()
        scores[slots] = best
        return scores

    def _compared(
        self, ingredient: Ingredient, liked: list[Sample], unliked: list[Sample]
    ) -> Floats:
        row = ingredient.descriptor
        values = filled_column(self.store, row, self.selection, self.on_progress)
        good, bad = vectors_of(liked, row), vectors_of(unliked, row)
        if not len(good):
            return 1 - self._closeness(ingredient, values, bad)
        closeness = self._closeness(ingredient, values, good)
        if ingredient.is_direction and len(good) + len(bad) > 1:
            closeness += self._closeness(ingredient, values, moved_query(good, bad)[np.newaxis])
            closeness /= 2
        if not len(bad):
            return closeness
        return discounted(closeness, self._closeness(ingredient, values, bad))

    def _closeness(self, ingredient: Ingredient, values: Column, vectors: Floats) -> Floats:
        """4^(-d / typical) for the distance d to the nearest of `vectors`; 0 without a value."""
        if ingredient.is_direction:
            spread = self._spread(vectors, max(1, _MOST_COSINES // len(self.selection)))
            distances = 1 - values.cosines(self.selection, spread).max(axis=0)
        else:
            distances = self._distances(ingredient, values, self._spread(vectors, _MOST_EXAMPLES))
        typical = ingredient.descriptor.typical_distance or float(np.nanmean(distances)) or 1.0
        closeness: Floats = np.exp2(np.maximum(distances, 0) * np.float32(-2 / typical))
        return np.fmax(closeness, 0, out=closeness)

    def _distances(self, ingredient: Ingredient, values: Column, vectors: Floats) -> Floats:
        """A descriptor's own function may weigh rows against each other, so it gets them all."""
        if isinstance(ingredient.descriptor.distance, str):
            blocks = values.blocks(self.selection)
        else:
            blocks = iter([(np.arange(len(self.selection)), values.values(self.selection))])
        distances = np.full(len(self.selection), np.nan, np.float32)
        for slots, rows in blocks:
            distances[slots] = np.min([ingredient.compare(each, rows) for each in vectors], axis=0)
        return distances

    def _spread(self, vectors: Floats, most: int) -> Floats:
        return vectors if self.exact else vectors[:: math.ceil(len(vectors) / most)]
