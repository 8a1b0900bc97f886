"""Groups of similar histograms, groups of those groups, and the walk to a query's best groups."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from framehound.neighbors import clustering
from framehound.neighbors.distances import Distance
from framehound.neighbors.nearest import Fetch, measure
from framehound.neighbors.sparse import SparseRows
from framehound.records.arrays import Doubles, Floats, Integers, Mask
from framehound.records.progress import OnProgress, Progress, ignore_progress

_BRANCHES = 7
_USUAL_AT_THE_TOP = 12
_MOST_AT_THE_TOP = 20
# An average lies farther from a query than its best members do. Links make up for that, but none
# cross between the parts of a large collection, so there each level up counts as this much nearer.
_DISCOUNT = 0.92


class Lists:
    """For each key, the values that were paired with it, in their order."""

    def __init__(self, keys: Integers, values: Integers | None = None) -> None:
        order = np.argsort(keys, kind="stable")
        self._keys, self._values = keys[order], order if values is None else values[order]

    def __getitem__(self, key: int) -> Integers:
        first, last = self._keys.searchsorted((key, key + 1))
        return self._values[first:last]


@dataclass(frozen=True)
class GroupTree:
    """Nodes count from 0, level by level; the first `groups` of them hold the rows themselves.

    `group_of` gives each row's group, `parents` each node's parent (`TOP` at the top), `averages`
    each node's average histogram, `discounts` a factor on its distance during a walk, and `links`
    pairs of groups that lie near each other.
    """

    TOP = -1

    groups: int
    group_of: Integers
    parents: Integers
    averages: SparseRows
    discounts: Doubles
    links: Integers

    @classmethod
    def grow(
        cls,
        rows: SparseRows,
        size: float,
        refine: bool = True,
        on_progress: OnProgress = ignore_progress,
    ) -> "GroupTree":
        """Cluster `rows` into groups of about `size`, and those level by level."""
        if not len(rows):
            nothing = np.empty(0, dtype=np.int64)
            return cls(0, nothing, nothing, rows, np.empty(0), nothing.reshape(0, 2))
        group_of, averages, links = _level(rows, np.ones(len(rows)), size, refine, on_progress)
        levels, parents = [averages], []
        weights = np.bincount(group_of).astype(np.float64)
        while len(averages) > _MOST_AT_THE_TOP:
            branches = min(_BRANCHES, len(averages) / _USUAL_AT_THE_TOP)
            labels, averages, _ = _level(averages, weights, branches, refine, ignore_progress)
            parents.append(labels + sum(map(len, levels)))
            levels.append(averages)
            weights = np.bincount(labels, weights).astype(np.float64)
        parents.append(np.full(len(averages), cls.TOP))
        discount = _DISCOUNT if len(rows) > clustering.ALL_PAIRS_UP_TO else 1.0
        return cls(
            groups=len(levels[0]),
            group_of=group_of,
            parents=np.concatenate(parents),
            averages=SparseRows.joined(levels),
            discounts=np.repeat(discount ** np.arange(len(levels)), list(map(len, levels))),
            links=np.unique(np.concatenate([links, links[:, ::-1]]), axis=0),
        )

    def children(self, node: int) -> Integers:
        """The nodes right below `node`, or below `TOP`. A group has none."""
        return self._children[node]

    def members(self, node: int) -> Integers:
        """The rows of a group, or of all the groups below a higher node."""
        if 0 <= node < self.groups:
            return self._members[node]
        return np.concatenate([self.members(child) for child in self.children(node).tolist()])

    def sizes(self, counted: Mask) -> Integers:
        """How many of the `counted` rows lie below each node."""
        sizes = np.zeros(len(self.parents), dtype=np.int64)
        nodes = self.group_of[counted]
        while len(nodes) and nodes[0] != self.TOP:
            sizes += np.bincount(nodes, minlength=len(sizes))
            nodes = self.parents[nodes]
        return sizes

    def best_groups(
        self, query: Floats, distance: Distance, histograms: Fetch, *, flat: bool = False
    ) -> Iterator[int]:
        """Every group in turn, roughly the nearest first by their `histograms`.

        The walk always goes on from the nearest node that it has seen: down to its children, or
        across from a group to the linked ones, which recovers from a wrong turn higher up. With
        `flat` it compares the query with all groups at once instead, and the order is exact.
        """
        waiting: list[tuple[float, int]] = []
        seen: set[int] = set()
        ahead = np.arange(self.groups) if flat else self.children(self.TOP)
        while True:
            if nodes := [node for node in ahead.tolist() if node not in seen]:
                seen.update(nodes)
                fetch = histograms if nodes[0] < self.groups else self.averages.dense
                apart = measure(query, fetch, np.array(nodes), distance) * self.discounts[nodes]
                for entry in zip(apart.tolist(), nodes, strict=True):
                    heapq.heappush(waiting, entry)
            if not waiting:
                return
            _, node = heapq.heappop(waiting)
            if node < self.groups:
                yield node
            ahead = self._linked[node] if node < self.groups else self.children(node)

    @cached_property
    def _children(self) -> Lists:
        return Lists(self.parents)

    @cached_property
    def _members(self) -> Lists:
        return Lists(self.group_of)

    @cached_property
    def _linked(self) -> Lists:
        return Lists(self.links[:, 0], self.links[:, 1])


def _level(
    rows: SparseRows, weights: Doubles, size: float, refine: bool, on_progress: OnProgress
) -> tuple[Integers, SparseRows, Integers]:
    """The parts' clusters, numbered through."""
    labels = np.empty(len(rows), dtype=np.int64)
    averages, links, first, done = [], [], 0, 0
    for part, clusters in clustering.cluster_in_parts(rows, weights, size, refine):
        labels[part] = first + clusters.labels
        links.append(first + clusters.links)
        averages.append(clusters.averages)
        first, done = first + len(clusters.averages), done + len(part)
        on_progress(Progress("Grouping", done, len(rows)))
    return labels, SparseRows.joined(averages), np.concatenate(links)
