"""Distances written as sums over bins, which is what lets an index put floors under them.

With t(a, b) one bin's term, the sum between a query a and a row b is

    sum of t(0, b) over all bins  +  sum of t(a, b) - t(0, b) over the query's filled bins.

The first part belongs to the row alone, and each term of the second only falls as b grows.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from framehound.neighbors import distances
from framehound.neighbors.codes import Costs
from framehound.neighbors.distances import Reals
from framehound.records.arrays import Floats

# Single-precision sums are trusted to this share of their size.
_ROUNDING = 1e-4


class BinSum(NamedTuple):
    """The sum of `term` is the distance to the `power`, times the query's sum if `relative`.

    t(0, b) must be t(0, 1) b^power.
    """

    term: Callable[[Reals, Reals], Reals]
    power: int = 1
    relative: bool = False

    @property
    def own_factor(self) -> float:
        return float(self.term(np.zeros(1), np.ones(1))[0])

    def costs(self, query: Floats, levels: Floats) -> Costs:
        bins = np.argsort(-query)[: np.count_nonzero(query)]
        b = levels[bins]
        table = self.term(query[bins, None], b) - self.own_factor * b**self.power
        return Costs(bins, table.astype(np.float32, copy=False))

    def ceiling(self, query: Floats) -> Callable[[float], float]:
        """From a distance, the most that the floor of a row within that distance can be."""
        scale = float(query.sum() or 1) if self.relative else 1.0
        size = abs(float(self.term(query, np.zeros_like(query)).sum()))

        def of(distance: float) -> float:
            total = distance**self.power * scale
            return total + _ROUNDING * (size + abs(total))

        return of


def _one_bin(distance: distances.Distance) -> Callable[[Reals, Reals], Reals]:
    return lambda a, b: distance(a[..., None], b[..., None])


BIN_SUMS = {
    "l1": BinSum(lambda a, b: np.abs(a - b)),
    "l2": BinSum(lambda a, b: np.square(a - b), power=2),
    "minkowski": BinSum(lambda a, b: np.abs(a - b) ** 3, power=3),
    "intersection": BinSum(lambda a, b: np.maximum(a - b, 0), relative=True),
    "chi-square": BinSum(_one_bin(distances.chi_square)),
    "kl": BinSum(_one_bin(distances.kullback_leibler)),
    "jeffrey": BinSum(_one_bin(distances.jeffrey)),
}
