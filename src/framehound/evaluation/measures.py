"""Retrieval measures.

`relevant` has a row for each query and a column for each rank, best first, and is true where the
item at that rank is a right answer. One query may be a flat list. `totals` counts each query's
right answers in the whole collection; it is needed when the rankings are cut short.
"""

import numpy as np
from numpy.typing import ArrayLike

from framehound.records.arrays import Doubles, Integers, Mask
from framehound.records.errors import UsageError
from framehound.records.evaluations import MissRank


def relevance(distances: ArrayLike, labels: ArrayLike, *, keep_query: bool = False) -> Mask:
    """`relevant` when each item in turn queries the rest, from all pairs' `distances`.

    With `keep_query` each item leads its own ranking, as the bull's eye score expects.
    """
    apart, classes = np.array(distances, dtype=np.float64), np.asarray(labels)
    if apart.shape != (len(classes), len(classes)):
        raise UsageError(f"{len(classes)} labels do not fit distances of shape {apart.shape}")
    np.fill_diagonal(apart, -np.inf)
    rankings = np.argsort(apart, axis=1, kind="stable")[:, 0 if keep_query else 1 :]
    relevant: Mask = classes[rankings] == classes[:, None]
    return relevant


def precision_at(relevant: ArrayLike, k: int) -> float:
    """The share of right answers among the first `k`. At 1 it is the nearest-neighbor score."""
    if k < 1:
        raise UsageError(f"precision needs at least 1 rank, not {k}")
    return float(_rankings(relevant)[:, :k].sum(axis=1).mean() / k)


def average_precision(relevant: ArrayLike, totals: ArrayLike | None = None) -> Doubles:
    """For each query, the mean of the precision at each right answer, with 0 for one not found.

    >>> average_precision([True, False, False, True]).tolist()
    [0.75]
    """
    right, counts = _with_totals(relevant, totals)
    scores: Doubles = (_precisions(right) * right).sum(axis=1) / counts
    return scores


def mean_average_precision(relevant: ArrayLike, totals: ArrayLike | None = None) -> float:
    """The mean of `average_precision` over the queries. 1 is best."""
    return float(average_precision(relevant, totals).mean())


def nmrr(
    relevant: ArrayLike, totals: ArrayLike | None = None, *, miss_rank: MissRank = "k+1"
) -> Doubles:
    """Each query's normalized modified retrieval rank, from 0 (all first) to 1 (none found).

    As in the appendix of Ferman et al., "Group-of-frame/picture color histogram descriptors for
    multimedia applications" (2000). A query with NG right answers looks at the first
    K = min(4 NG, 2 max NG) ranks, and an answer beyond them is given the rank `miss_rank`.
    NMRR = (mean rank - (NG + 1) / 2) / (miss rank - (NG + 1) / 2).
    """
    if miss_rank not in ("k+1", "1.25k"):
        raise UsageError(f"the rank of a miss is 'k+1' or '1.25k', not {miss_rank!r}")
    right, counts = _with_totals(relevant, totals)
    limits = np.minimum(4 * counts, 2 * counts.max())
    penalties = limits + 1 if miss_rank == "k+1" else 1.25 * limits
    ranks = _ranks(right)
    found = right & (ranks <= limits[:, None])
    mean_ranks = (found @ ranks + (counts - found.sum(axis=1)) * penalties) / counts
    best = (counts + 1) / 2
    scores: Doubles = (mean_ranks - best) / (penalties - best)
    return scores


def anmrr(
    relevant: ArrayLike, totals: ArrayLike | None = None, *, miss_rank: MissRank = "k+1"
) -> float:
    """The average of `nmrr` over the queries: MPEG-7's measure. 0 is best."""
    return float(nmrr(relevant, totals, miss_rank=miss_rank).mean())


def bulls_eye(relevant: ArrayLike, totals: ArrayLike | None = None) -> float:
    """The share of a query's NG right answers that lie in the first 2 NG ranks.

    Published scores count the query among its own answers: see `relevance`.
    """
    right, counts = _with_totals(relevant, totals)
    found = right & (_ranks(right) <= 2 * counts[:, None])
    return float((found.sum(axis=1) / counts).mean())


def precision_at_recall(
    relevant: ArrayLike, levels: ArrayLike, totals: ArrayLike | None = None
) -> Doubles:
    """The precision-recall curve: the mean of the best precision at each level or beyond it."""
    right, counts = _with_totals(relevant, totals)
    precisions, recalls = _precisions(right), right.cumsum(axis=1) / counts[:, None]
    reached = (recalls >= level - 1e-9 for level in np.atleast_1d(levels))
    return np.array([(precisions * mask).max(axis=1, initial=0).mean() for mask in reached])


def retrieval_accuracy(found: ArrayLike, exact: ArrayLike) -> float:
    """The share of an exhaustive search's answers, `exact`, that a faster search `found` too."""
    return float(np.isin(exact, found).mean())


def _rankings(relevant: ArrayLike) -> Mask:
    right = np.atleast_2d(np.asarray(relevant, dtype=bool))
    if right.ndim != 2 or not len(right):
        raise UsageError("a measure needs one ranking, or a row of ranks for each query")
    return right


def _with_totals(relevant: ArrayLike, totals: ArrayLike | None) -> tuple[Mask, Integers]:
    right = _rankings(relevant)
    found = right.sum(axis=1)
    counts = found if totals is None else np.broadcast_to(totals, found.shape).astype(np.int64)
    if (counts < found).any():
        raise UsageError("a ranking holds more right answers than its total")
    if not counts.all():
        raise UsageError("every query needs at least one right answer")
    return right, counts


def _ranks(right: Mask) -> Integers:
    return np.arange(1, right.shape[1] + 1, dtype=np.int64)


def _precisions(right: Mask) -> Doubles:
    precisions: Doubles = right.cumsum(axis=1) / _ranks(right)
    return precisions
