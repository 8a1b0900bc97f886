"""Search through the best groups of pictures (Ferman et al., 2000, section 4)."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from framehound.descriptors.group import average_histogram
from framehound.descriptors.group_rows import GROUP_ROWS
from framehound.neighbors.distances import Distance
from framehound.neighbors.nearest import Fetch, Nearest, checked_count
from framehound.neighbors.sparse import SparseRows
from framehound.neighbors.tree import GroupTree
from framehound.records.arrays import Floats, Integers
from framehound.records.errors import UsageError
from framehound.records.groups import BEST_GROUPS, GROUP_SIZE

GROUP_HISTOGRAMS = {row.name: row.combine for row in GROUP_ROWS if row.combine}


class GroupIndex:
    """The rows of an (n, bins) array, clustered on their intersection into groups of about `size`.

    `count` sets the number of groups instead. Without `refine` the groups are those of
    hierarchical clustering alone, as in the paper. `tree` holds the groups and the levels above.

    >>> index = GroupIndex([[1, 0, 0], [0, 0.1, 0.9], [0.8, 0.2, 0], [0, 0, 1]], count=2)
    >>> index.tree.members(0).tolist(), index.search([0, 0, 1], top=2, best=1)[0].tolist()
    ([0, 2], [3, 1])
    """

    def __init__(
        self,
        histograms: ArrayLike,
        *,
        size: int = GROUP_SIZE,
        count: int | None = None,
        refine: bool = True,
    ) -> None:
        self._rows = SparseRows.of(histograms)
        if not len(self._rows):
            raise UsageError("there are no histograms to group")
        if count is None:
            self.tree = GroupTree.grow(self._rows, checked_count("size", size), refine)
        else:
            mean_size = len(self._rows) / checked_count("count", count)
            self.tree = GroupTree.grow(self._rows, mean_size, refine)
        self._made: dict[tuple[int, str], Floats] = {}

    def histogram(self, node: int, kind: str = "average") -> Floats:
        """The average, median, trimmed, intersection or key histogram of any node."""
        if (node, kind) not in self._made:
            self._made[node, kind] = combining(kind)(self._rows.dense(self.tree.members(node)))
        return self._made[node, kind].copy()

    def search(
        self,
        query: ArrayLike,
        top: int = 20,
        distance: str | Distance = "intersection",
        *,
        best: int = BEST_GROUPS,
        histogram: str = "average",
        flat: bool = False,
    ) -> tuple[Integers, Floats]:
        """The `top` nearest rows in the `best` groups, nearest first, and their distances.

        Groups are judged by their `histogram`. With `flat` the query meets every group, as in
        the paper; otherwise it walks the tree.
        """
        nearest = Nearest(self._rows, query, top, distance)
        histograms = group_histograms(self.tree, histogram, partial(self.histogram, kind=histogram))
        groups = self.tree.best_groups(nearest.query, nearest.distance, histograms, flat=flat)
        nearest.offer(gather(map(self.tree.members, groups), best, nearest.top))
        return nearest.rows, nearest.distances


def combining(kind: str) -> Callable[[Floats], Floats]:
    """The function that makes a group's histogram of this kind from its members'."""
    if kind not in GROUP_HISTOGRAMS:
        known = ", ".join(GROUP_HISTOGRAMS)
        raise UsageError(f"unknown histogram of a group {kind!r}; choose from {known}")
    return GROUP_HISTOGRAMS[kind]


def group_histograms(tree: GroupTree, kind: str, make: Callable[[int], Floats]) -> Fetch:
    """From groups to their histograms. The tree holds the averages; `make` gives any other kind."""
    if combining(kind) is average_histogram:
        return tree.averages.dense
    return lambda groups: np.array([make(group) for group in groups.tolist()])


def gather(groups: Iterable[Integers], best: int, at_least: int) -> Integers:
    """The members of the first `best` groups that have any, and of more until there are enough."""
    checked_count("the number of groups to search", best)
    taken, held = [np.empty(0, dtype=np.int64)], 0
    for opened, members in enumerate(filter(len, groups), 1):
        taken.append(members)
        held += len(members)
        if opened >= best and held >= at_least:
            break
    return np.concatenate(taken)
