"""Exact nearest neighbors among histograms, without looking at most of them."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from framehound.neighbors.bounds import BIN_SUMS, BinSum
from framehound.neighbors.codes import CodedBlocks
from framehound.neighbors.distances import Distance
from framehound.neighbors.nearest import Nearest
from framehound.neighbors.sparse import SparseRows
from framehound.records.arrays import Floats, Integers

_FULL_BATCH = 1024


class HistogramIndex:
    """The exact nearest rows of an (n, bins) array, under any of the distances.

    The index keeps its own single-precision copy, and any number of threads may search it.

    >>> index = HistogramIndex([[1, 0, 0], [0.5, 0.5, 0], [0, 0, 1]])
    >>> rows, distances = index.search([0.25, 0.75, 0], top=2, distance="l1")
    >>> rows.tolist(), distances.tolist()
    ([1, 0], [0.5, 1.5])
    """

    def __init__(self, histograms: ArrayLike) -> None:
        self._rows = SparseRows.of(histograms)
        self._blocks = CodedBlocks(self._rows)
        self._power_sums = self._rows.power_sums()[:, self._blocks.members]
        self._least_power_sums = self._power_sums.min(axis=2)

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def nbytes(self) -> int:
        """The memory that the index holds."""
        parts = self._rows, self._blocks, self._power_sums, self._least_power_sums
        return sum(part.nbytes for part in parts)

    def search(
        self, query: ArrayLike, top: int = 20, distance: str | Distance = "l1"
    ) -> tuple[Integers, Floats]:
        """The `top` rows nearest to one histogram, nearest first, and their distances.

        `distance` is a name in `DISTANCES`, or a function like theirs. The answer is that of
        applying it to every row; of equally near rows the earlier comes first. The quadratic
        form, the cosine and functions have no floors, so they do take every row.
        """
        nearest = Nearest(self._rows, query, top, distance)
        if nearest.distance_name in BIN_SUMS:
            self._offer_promising(nearest, BIN_SUMS[nearest.distance_name])
        else:
            nearest.offer(np.arange(len(self), dtype=np.int64))
        return nearest.rows, nearest.distances

    def _offer_promising(self, nearest: Nearest, bin_sum: BinSum) -> None:
        """Go from blocks to rows to exact distances, always with the lowest floors first."""
        costs = bin_sum.costs(nearest.query, self._blocks.levels)
        ceiling = bin_sum.ceiling(nearest.query)
        factor, power = np.float32(bin_sum.own_factor), bin_sum.power - 1

        def limit() -> float:
            return ceiling(nearest.farthest)

        shared = self._blocks.block_floors(costs)
        for blocks in _lowest_first(shared + factor * self._least_power_sums[power], limit, 8):
            floors = shared[blocks, None] + factor * self._power_sums[power, blocks]
            self._blocks.raise_floors(costs, blocks, floors, limit())
            members = self._blocks.members[blocks].ravel()
            for places in _lowest_first(floors.ravel(), limit, nearest.top):
                rows = members[places]
                nearest.offer(rows[rows >= 0])


def _lowest_first(floors: Floats, limit: Callable[[], float], size: int) -> Iterator[Integers]:
    """Growing batches of the places whose floors are within a limit that falls meanwhile."""
    waiting = np.flatnonzero(floors <= limit())
    while len(waiting) > size:
        waiting = waiting[np.argpartition(floors[waiting], size)]
        yield np.sort(waiting[:size])
        waiting = waiting[size:]
        waiting = waiting[floors[waiting] <= limit()]
        # Where floors rule out little, larger batches keep the partitioning from going quadratic.
        size = max(min(4 * size, _FULL_BATCH), len(waiting) // 16)
    if len(waiting):
        yield np.sort(waiting)
