"""Hierarchical clustering of histograms on their intersection."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from framehound.kernels import kernel
from framehound.neighbors.ordering import similar_order, sketch
from framehound.neighbors.sparse import SparseRows
from framehound.records.arrays import Doubles, Floats, Integers

ALL_PAIRS_UP_TO = 5000
_PART = 1024
_REFINING_ROUNDS = 3
_LINKS = 4


class Clusters(NamedTuple):
    """Each row's cluster, each cluster's average, and pairs of a cluster and one nearest to it."""

    labels: Integers
    averages: SparseRows
    links: Integers


def cluster_in_parts(
    rows: SparseRows, weights: Doubles, size: float, refine: bool
) -> Iterator[tuple[Integers, Clusters]]:
    """Parts of `rows`, each with its clusters of about `size` rows.

    A small collection is one part, in which all pairs are compared. A large one is first cut
    into parts of similar rows, which makes the work grow in step with the number of rows.
    """
    if len(rows) <= ALL_PAIRS_UP_TO:
        parts = [np.arange(len(rows), dtype=np.int64)]
    else:
        length = int(min(max(_PART, 16 * size), ALL_PAIRS_UP_TO))
        parts = np.split(similar_order(sketch(rows), length), range(length, len(rows), length))
    done = 0
    for part in parts:
        count = round((done + len(part)) / size) - round(done / size)
        done += len(part)
        yield part, cluster(rows.dense(part), weights[part], max(count, 1), refine)


def cluster(histograms: Floats, weights: Doubles, count: int, refine: bool) -> Clusters:
    """Merge the rows into `count` clusters by Ward's rule.

    Early merges are final there, so `refine` then moves each row to the nearest average, a few
    times over. That may empty a cluster. A row counts `weights` times in an average.
    """
    labels = _merge(intersection_distances(histograms, histograms), count)
    averages = _averages(histograms, weights, labels)
    for _ in range(_REFINING_ROUNDS if refine else 0):
        nearest = intersection_distances(histograms, averages).argmin(axis=1)
        labels = np.unique(nearest, return_inverse=True)[1]
        averages = _averages(histograms, weights, labels)
    return Clusters(labels, SparseRows.of(averages), _nearest_pairs(averages))


def intersection_distances(queries: Floats, rows: Floats) -> Floats:
    """All pairs' mean sum less their intersection: `distances.intersection`, on sums of 1."""
    apart: Floats = (queries.sum(axis=1)[:, None] + rows.sum(axis=1)) / 2
    _subtract_overlaps(queries, np.ascontiguousarray(rows.T), apart)
    return np.maximum(apart, 0, out=apart)


def _merge(apart: Floats, count: int) -> Integers:
    """Labels after the first merges. A cut at a height would give too few among equal rows."""
    from scipy.cluster.hierarchy import linkage
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial.distance import squareform

    rows = len(apart)
    if count >= rows:
        return np.arange(rows, dtype=np.int64)
    merged = linkage(squareform(apart, checks=False), "ward")[: rows - count, :2].astype(np.int64)
    results = np.repeat(rows + np.arange(len(merged)), 2)
    nodes = rows + len(merged)
    forest = coo_array((np.ones(len(results)), (merged.ravel(), results)), shape=(nodes, nodes))
    return np.asarray(connected_components(forest, directed=False)[1][:rows], dtype=np.int64)


def _averages(histograms: Floats, weights: Doubles, labels: Integers) -> Floats:
    from scipy.sparse import coo_array

    shares = (weights / np.bincount(labels, weights)[labels]).astype(np.float32)
    return np.asarray(coo_array((shares, (labels, np.arange(len(labels))))).tocsr() @ histograms)


def _nearest_pairs(averages: Floats) -> Integers:
    apart = intersection_distances(averages, averages)
    np.fill_diagonal(apart, np.inf)
    nearest = np.argsort(apart, axis=1)[:, : min(_LINKS, len(apart) - 1)]
    return np.column_stack([np.indices(nearest.shape)[0].ravel(), nearest.ravel()])


@kernel
def _subtract_overlaps(queries: Floats, columns: Floats, apart: Floats) -> None:
    for row in range(len(queries)):
        out = apart[row]
        for index in range(len(columns)):
            value, column = queries[row, index], columns[index]
            if value > 0:
                for other in range(len(out)):
                    out[other] -= value if value < column[other] else column[other]
