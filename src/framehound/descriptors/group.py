"""One histogram for a group of frames or pictures (Ferman et al., 2000, section 2).

Every function takes the members' histograms as the rows of an array.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from framehound.records.arrays import Floats
from framehound.records.errors import UsageError

DEFAULT_ALPHA = 0.25


def average_histogram(histograms: ArrayLike) -> Floats:
    """The mean of each bin."""
    return trimmed_histogram(histograms, alpha=0)


def median_histogram(histograms: ArrayLike) -> Floats:
    """The median of each bin. It ignores outlying frames, and need not sum to 1."""
    return trimmed_histogram(histograms, alpha=0.5)


def trimmed_histogram(histograms: ArrayLike, *, alpha: float = DEFAULT_ALPHA) -> Floats:
    """The mean of each bin without the `alpha` share of its lowest and of its highest values.

    An `alpha` of 0 gives the average and 0.5 the median.

    >>> trimmed_histogram([[0, 9], [2, 4], [4, 2], [9, 0]], alpha=0.25).tolist()
    [3.0, 3.0]
    """
    if not 0 <= alpha <= 0.5:
        raise UsageError(f"alpha must lie between 0 and 0.5, not {alpha}")
    rows = _members(histograms)
    dropped = min(int(alpha * len(rows)), (len(rows) - 1) // 2)
    if dropped:
        rows = np.sort(rows, axis=0)[dropped:-dropped]
    return np.asarray(rows.mean(axis=0, dtype=np.float64), np.float32)


def intersection_histogram(histograms: ArrayLike) -> Floats:
    """The least value of each bin: the colors that every member holds."""
    return np.asarray(_members(histograms).min(axis=0), np.float32)


def optimal_key_frame(histograms: ArrayLike) -> int:
    """The row with the least sum of L1 distances to all the others.

    Within one sorted bin, running sums give each value's distance to the rest, so this takes
    n log n steps where comparing all pairs takes n squared.

    >>> optimal_key_frame([[1.0, 0.0], [0.6, 0.4], [0.0, 1.0]])
    1
    """
    bins = np.ascontiguousarray(_members(histograms).T)
    count = bins.shape[1]
    order = np.argsort(bins, axis=1, kind="stable")
    values = np.take_along_axis(bins, order, axis=1).astype(np.float64)
    running = np.cumsum(values, axis=1)
    errors = values * (2 * np.arange(1, count + 1) - count) + running[:, -1:] - 2 * running
    return int(np.bincount(order.ravel(), errors.ravel(), count).argmin())


def match_coefficients(histogram: ArrayLike, intersections: ArrayLike) -> Floats:
    """The paper's match coefficient of a frame for each group; infinite where it is rejected.

    A group is rejected if any bin of its intersection histogram exceeds the frame's, which
    never happens to a group that holds the frame. Otherwise the coefficient is the sum of the
    differences, and the smallest fits best.

    >>> match_coefficients([0.5, 0.5], [[0.5, 0.25], [0.75, 0.0]]).tolist()
    [0.25, inf]
    """
    differences = np.asarray(histogram) - _members(intersections)
    rejected = (differences < 0).any(axis=1)
    return np.where(rejected, np.inf, differences.sum(axis=1)).astype(np.float32)


def _members(histograms: ArrayLike) -> NDArray[Any]:
    rows = np.asarray(histograms)
    if rows.ndim != 2 or not len(rows):
        raise UsageError(f"expected histograms as rows of a 2-D array, not shape {rows.shape}")
    return rows
