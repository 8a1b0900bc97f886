"""Distances between histograms.

Each function compares along the last axis and broadcasts the others, so one query meets many rows
as `l1(query, rows)`, and all pairs are `l1(rows[:, None], rows)`. Smaller is nearer.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from framehound.records.errors import UsageError

Reals = NDArray[np.floating[Any]]
Distance = Callable[[ArrayLike, ArrayLike], Reals]


def l1(query: ArrayLike, rows: ArrayLike) -> Reals:
    """The sum of |a - b|. Between histograms that sum to 1 it runs from 0 to 2.

    >>> float(l1([0.5, 0.5, 0], [0.25, 0.25, 0.5]))
    1.0
    """
    a, b = _operands(query, rows)
    return _total(np.abs(a - b))


def l2(query: ArrayLike, rows: ArrayLike) -> Reals:
    """The Euclidean distance: the root of the sum of (a - b)²."""
    a, b = _operands(query, rows)
    return np.sqrt(_total(np.square(a - b)))


def minkowski(query: ArrayLike, rows: ArrayLike, *, order: float = 3) -> Reals:
    """(sum of |a - b|^r)^(1/r), for r = `order`. An infinite order gives the largest difference."""
    if not order > 0:
        raise UsageError(f"the order of a Minkowski distance must be above 0, not {order}")
    a, b = _operands(query, rows)
    distances: Reals = np.linalg.norm(a - b, ord=order, axis=-1)
    return distances


def chi_square(query: ArrayLike, rows: ArrayLike) -> Reals:
    """The sum of (a - m)² / m, with m = (a + b) / 2. It runs from 0 to 1.

    Bins that are empty on both sides add nothing.
    """
    a, b = _operands(query, rows)
    return _total(_ratio(np.square(a - b), 2 * (a + b)))


def intersection(query: ArrayLike, rows: ArrayLike) -> Reals:
    """1 - sum of min(a, b) / sum of a: the share of the query that a row fails to cover.

    Swain and Ballard, "Color indexing" (1991). Given pixel counts it matches parts: an object is
    at distance 0 from any picture that contains it. On equal sums it is half of `l1`.

    >>> float(intersection([3, 1, 0], [5, 1, 90]))
    0.0
    """
    a, b = _operands(query, rows)
    return _ratio(_total(np.maximum(a - b, 0)), _total(a))


def kullback_leibler(query: ArrayLike, rows: ArrayLike, *, smoothing: float = 1e-6) -> Reals:
    """The sum of a ln(a / b), with `smoothing` added above and below the line.

    It is not symmetric. Without smoothing it is infinite if a row lacks one of the query's colors.
    """
    a, b = _operands(query, rows)
    return _total(_relative_entropy(a, b, smoothing))


def jeffrey(query: ArrayLike, rows: ArrayLike) -> Reals:
    """The sum of a ln(a / m) + b ln(b / m), with m = (a + b) / 2. It runs from 0 to 2 ln 2."""
    a, b = _operands(query, rows)
    mean = (a + b) / 2
    return _total(np.maximum(_relative_entropy(a, mean) + _relative_entropy(b, mean), 0))


def quadratic(query: ArrayLike, rows: ArrayLike, *, similarity: ArrayLike | None = None) -> Reals:
    """The root of (a - b)ᵀ Q (a - b), which forgives a shift into a similar bin.

    `similarity` is Q, as `bin_similarity` makes it. Without it the bins lie evenly on a line,
    as those of a gray-level histogram do.
    """
    a, b = _operands(query, rows)
    difference, bins = a - b, a.shape[-1]
    if similarity is None:
        return np.sqrt(np.maximum(_form_on_a_line(difference), 0))
    matrix = np.asarray(similarity, dtype=difference.dtype)
    if matrix.shape != (bins, bins):
        raise UsageError(f"{bins} bins need a {bins} by {bins} similarity, not {matrix.shape}")
    return np.sqrt(np.maximum(_total(difference @ matrix * difference), 0))


def bin_similarity(centers: ArrayLike) -> Reals:
    """Q for `quadratic`: 1 - d / max d, with d the Euclidean distance between two bins' centers.

    `centers` has a number, or a row of coordinates, for each bin.
    """
    points = np.asarray(centers, dtype=np.float64)
    points = points.reshape(len(points), -1)
    apart = l2(points[:, None], points)
    return 1 - _ratio(apart, apart.max())


def cosine(query: ArrayLike, rows: ArrayLike) -> Reals:
    """1 - the cosine of the angle between two vectors. A zero vector is at 1 from all."""
    a, b = _operands(query, rows)
    lengths = np.sqrt(np.vecdot(a, a)) * np.sqrt(np.vecdot(b, b))
    return np.maximum(1 - _ratio(np.vecdot(a, b), lengths), 0)


DISTANCES: dict[str, Distance] = {
    "l1": l1,
    "l2": l2,
    "minkowski": minkowski,
    "chi-square": chi_square,
    "intersection": intersection,
    "kl": kullback_leibler,
    "jeffrey": jeffrey,
    "quadratic": quadratic,
    "cosine": cosine,
}

_SPELLINGS = {"chi2": "chi-square", "chisquare": "chi-square", "kullback-leibler": "kl"}


def distance_name(spelling: str) -> str:
    """The key in `DISTANCES` that a user means by "L1", "chi_square" or "chi2"."""
    name = spelling.lower().replace("_", "-")
    name = _SPELLINGS.get(name, name)
    if name not in DISTANCES:
        raise UsageError(f"unknown distance {spelling!r}; choose from {', '.join(DISTANCES)}")
    return name


def _operands(query: ArrayLike, rows: ArrayLike) -> tuple[Reals, Reals]:
    """Both as floats of one width, since differences of unsigned counts would wrap."""
    a, b = np.atleast_1d(query), np.atleast_1d(rows)
    if a.shape[-1] != b.shape[-1]:
        raise UsageError(f"cannot compare {a.shape[-1]} bins with {b.shape[-1]} bins")
    dtype = np.result_type(a, b, np.float32)
    return a.astype(dtype, copy=False), b.astype(dtype, copy=False)


def _form_on_a_line(difference: Reals) -> Reals:
    """dᵀ Q d without Q: |i - j| counts the gaps that have i on one side and j on the other."""
    before = difference.cumsum(axis=-1)
    whole, gaps = before[..., -1:], max(difference.shape[-1] - 1, 1)
    return _total(np.square(whole)) - 2 / gaps * _total(before * (whole - before))


def _total(terms: Reals) -> Reals:
    total: Reals = terms.sum(axis=-1)
    return total


def _ratio(above: Reals, below: Reals) -> Reals:
    """`above` / `below`, for terms that vanish where `below` does."""
    return above / np.where(below == 0, 1, below)


def _relative_entropy(a: Reals, b: Reals, smoothing: float = 0) -> Reals:
    """a ln(a / b), which is 0 where a is."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(a > 0, a * np.log((a + smoothing) / (b + smoothing)), 0)
