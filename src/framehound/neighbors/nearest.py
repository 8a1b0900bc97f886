"""The nearest of the rows that a search has compared so far."""

import math
from collections.abc import Callable
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from framehound.neighbors.distances import DISTANCES, Distance, distance_name
from framehound.neighbors.sparse import SparseRows, require_histograms
from framehound.records.arrays import Floats, Integers
from framehound.records.errors import UsageError

Fetch = Callable[[Integers], Floats]

_ROWS_AT_ONCE = 128  # Few enough for the distance's temporary arrays to stay in the cache.


class Nearest:
    """One search's checked arguments, and its best `rows` and `distances` so far."""

    def __init__(
        self, among: SparseRows, query: ArrayLike, top: int, distance: str | Distance
    ) -> None:
        self.query = checked_query(query, among.width)
        self.top = checked_count("top", top)
        self.distance_name = distance_name(distance) if isinstance(distance, str) else ""
        self.distance = DISTANCES[self.distance_name] if isinstance(distance, str) else distance
        self.rows: Integers = np.empty(0, dtype=np.int64)
        self.distances: Floats = np.empty(0, dtype=np.float32)
        self._among = among

    @property
    def farthest(self) -> float:
        """The distance beyond which a row cannot get in."""
        return float(self.distances[-1]) if len(self.rows) == self.top else math.inf

    def offer(self, rows: Integers) -> None:
        """Compare `rows`, none of which was offered before."""
        measured = measure(self.query, self._among.dense, rows, self.distance)
        rows, distances = np.append(self.rows, rows), np.append(self.distances, measured)
        best = np.lexsort((rows, distances))[: self.top]
        self.rows, self.distances = rows[best], distances[best]


def measure(query: Floats, fetch: Fetch, rows: Integers, distance: Distance) -> Floats:
    """The distances from `query` to the `rows` that `fetch` gives, however many."""
    distances = np.empty(len(rows), dtype=np.float32)
    for first in range(0, len(rows), _ROWS_AT_ONCE):
        part = slice(first, first + _ROWS_AT_ONCE)
        distances[part] = distance(query, fetch(rows[part]))
    return distances


def checked_query(query: ArrayLike, bins: int) -> Floats:
    histogram = np.asarray(query, dtype=np.float32)
    if histogram.shape not in ((bins,), (1, bins)):
        raise UsageError(f"the query must be one histogram of {bins} bins, not {histogram.shape}")
    require_histograms(histogram)
    return histogram.ravel()


def checked_count(name: str, count: int) -> int:
    if not isinstance(count, Integral) or count < 1:
        raise UsageError(f"{name} must be a whole number of at least 1, not {count!r}")
    return int(count)
