"""The tree of groups as a user sees it: only what lies in a scope, the largest groups first."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from framehound.neighbors.distances import intersection
from framehound.neighbors.nearest import checked_count, measure
from framehound.records.arrays import Floats, Integers
from framehound.records.errors import UsageError
from framehound.records.groups import Group
from framehound.records.hits import Hit
from framehound.records.scope import Scope
from framehound.search.groups import histograms_of
from framehound.search.hits import hits_of
from framehound.search.holdings import segments_in
from framehound.store.database import Store
from framehound.store.groups import Grouping

# A large group's examples and histograms come from this many members, evenly spread over it.
_FOR_EXAMPLES = 256
_FOR_HISTOGRAMS = 20_000


class Browser:
    def __init__(self, store: Store, grouping: Grouping, scope: Scope) -> None:
        self._store, self._scope = store, scope
        self._tree, self._segments = grouping.tree, grouping.segments
        self._shown = np.isin(self._segments, segments_in(store, scope))
        self._sizes = self._tree.sizes(self._shown)

    def below(self, group: int | None, depth: int, examples: int) -> list[Group]:
        """The nodes down to `depth` levels below `group` or the top, each before its own."""
        node = self._tree.TOP if group is None else self._checked(group)
        nodes = [node] if 0 <= node < self._tree.groups else self._children(node)
        return list(self._descend(nodes, 1, depth, checked_count("examples", examples)))

    def items(self, group: int, top: int | None) -> list[Hit]:
        """A node's members, the most typical first."""
        return self._most_typical(group, self._members(self._checked(group)), top)

    def histograms(self, group: int) -> Floats:
        members = self._members(self._checked(group))
        return histograms_of(self._store, _spread(members, _FOR_HISTOGRAMS))

    def _descend(self, nodes: list[int], level: int, depth: int, examples: int) -> Iterator[Group]:
        for node in nodes:
            parent, children = int(self._tree.parents[node]), self._children(node)
            sample = _spread(self._members(node), max(_FOR_EXAMPLES, examples))
            yield Group(
                id=node,
                parent=None if parent == self._tree.TOP else parent,
                depth=level,
                size=int(self._sizes[node]),
                subgroups=len(children),
                examples=self._most_typical(node, sample, examples),
            )
            if level < depth:
                yield from self._descend(children, level + 1, depth, examples)

    def _children(self, node: int) -> list[int]:
        shown = [child for child in self._tree.children(node).tolist() if self._sizes[child]]
        return sorted(shown, key=lambda child: -self._sizes[child])

    def _members(self, node: int) -> Integers:
        rows = self._tree.members(node)
        return self._segments[rows[self._shown[rows]]]

    def _most_typical(self, node: int, segments: Integers, top: int | None) -> list[Hit]:
        [average] = self._tree.averages.dense(np.array([node]))
        apart = measure(
            average, lambda ids: histograms_of(self._store, ids), segments, intersection
        )
        order = np.argsort(apart, kind="stable")[:top]
        scores = dict(zip(segments[order].tolist(), (1 - apart[order]).tolist(), strict=True))
        hits = enumerate(hits_of(self._store, segments[order], self._scope), 1)
        return [replace(hit, rank=rank, score=scores[hit.segment]) for rank, hit in hits]

    def _checked(self, group: int) -> int:
        if not 0 <= group < len(self._sizes) or not self._sizes[group]:
            raise UsageError(
                f"there is no group {group} here; list the groups to see their numbers"
            )
        return group


def _spread(members: Integers, most: int) -> Integers:
    return members[:: -(-len(members) // most)]
