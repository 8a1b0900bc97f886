"""Re-ranking over the neighbor graph: what is close to an example's neighbors is close to it.

The graph is built for each query among its best candidates, so nothing has to be kept up to date
(Zhou et al., "Ranking on data manifolds", 2003, with reciprocal edges).
"""

import numpy as np

from framehound.records.arrays import Floats, Integers

MOST_NEIGHBORS = 24
# In a small library, fewer of a picture's nearest are its relatives.
_NODES_PER_NEIGHBOR = 40
_ONE_SIDED_WEIGHT = 0.05
_REACH = 0.98
_STEPS = 40
# What a seed keeps for itself.
_KEPT = 0.3


def diffused(nodes: Floats, liked: Floats, unliked: Floats) -> Floats:
    """How much of what spreads from the `liked` vectors reaches each of the `nodes`, from 0 to 1.

    All are rows of unit vectors. Where more arrives from the `unliked` ones, little is left.
    """
    count = min(MOST_NEIGHBORS, max(3, len(nodes) // _NODES_PER_NEIGHBOR), len(nodes) - 1)
    graph = neighbor_graph(nodes, count)
    flow = _spread(graph, _seeds(liked, nodes, count))
    # Much reaches a node in a dense cluster from anywhere, so flows count against an even one.
    share = flow / _spread(graph, np.ones_like(flow))
    if len(unliked):
        against = _spread(graph, _seeds(unliked, nodes, count))
        share *= flow / (flow + against + 1e-12)
    # The graph orders the rest, but the original of an edited example must stay first.
    share[(liked @ nodes.T).argmax(axis=1)] = share.max()
    reached: Floats = np.cbrt(share / max(share.max(), 1e-12))
    return reached


def neighbor_graph(nodes: Floats, count: int) -> Floats:
    """Symmetric, normalized weights of the edges from each node to its `count` nearest."""
    cosines = nodes @ nodes.T
    np.fill_diagonal(cosines, -np.inf)
    sources, targets = np.arange(len(nodes))[:, np.newaxis], _nearest(cosines, count)
    forward = _rank_weights(count)[1:]
    graph = np.zeros_like(cosines)
    graph[sources, targets] = forward
    back = graph[targets, sources]
    weights = np.sqrt(forward * back) + _ONE_SIDED_WEIGHT * (forward + back)
    graph[sources, targets] = graph[targets, sources] = weights
    scale = graph.sum(axis=1).clip(1e-12) ** -0.5
    graph[sources, targets] = graph[targets, sources] = weights * scale[sources] * scale[targets]
    return graph


def _seeds(examples: Floats, nodes: Floats, count: int) -> Floats:
    nearest = _nearest(examples @ nodes.T, count + 1)
    weights = np.tile(_rank_weights(count) ** 1.5, len(examples))
    return np.bincount(nearest.ravel(), weights, len(nodes)).astype(np.float32)


def _spread(graph: Floats, seeds: Floats) -> Floats:
    flow = seeds
    for _ in range(_STEPS):
        flow = seeds + _REACH * (graph @ flow)
    return graph @ flow + np.float32(_KEPT) * seeds


def _nearest(cosines: Floats, count: int) -> Integers:
    """The columns of each row's `count` largest values, largest first."""
    columns = np.argpartition(cosines, -count, axis=1)[:, -count:]
    order = np.argsort(-np.take_along_axis(cosines, columns, axis=1), axis=1)
    return np.take_along_axis(columns, order, axis=1)


def _rank_weights(count: int) -> Floats:
    """From 1 at rank 0 down to nearly 0 at rank `count`. Ranks mean the same in any cluster."""
    weights: Floats = np.square(
        1 - np.log1p(np.arange(count + 1)) / np.log(count + 2), dtype=np.float32
    )
    return weights
