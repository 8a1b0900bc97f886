"""The one scaling, turn and shift on which the most keypoint pairs agree."""

import numpy as np

from framehound.kernels import kernel
from framehound.records.arrays import Doubles, Floats, Integers, Mask

_FARTHEST = 26  # The code distance up to which a pair is considered.
_SEEDS = 14  # The best pairs, of which every two propose a transform.
_MOST_TURN = 0.4  # In radians.
_SCALE_SLACK = 1.4
_FEWEST = 3
_ENOUGH_FOR_AFFINE = 8


def find_consensus(
    source: Floats, query: Floats, rows: Integers, distances: Integers
) -> tuple[Doubles, float] | None:
    """The matrix from source to query pixels, and its support: pairs weighed by their likeness.

    Source point n may pair with the query points `rows[n]`, at the code distances `distances[n]`.
    """
    order = np.argsort(distances, axis=None, kind="stable")
    order = order[distances.flat[order] <= _FARTHEST]
    if len(order) < _FEWEST:
        return None
    owners = order // rows.shape[1]
    starts, ends = source[owners], query[rows.flat[order]]
    # A point on an edge or in a pattern is about as near to many, and so proves little.
    margins = np.clip((distances[:, ::-1] - distances).flat[order] / 8 + 0.5, 0.3, 1)
    weights = (1.25 - distances.flat[order] / _FARTHEST) * margins
    agreeing = np.zeros(len(order), np.bool_)
    support = _largest_agreement(starts, ends, owners, weights, agreeing)
    if agreeing.sum() < _FEWEST:
        return None
    return _fit(starts[agreeing], ends[agreeing]), support


def _fit(starts: Floats, ends: Floats) -> Doubles:
    """Least squares, trusting small blobs more. Few pairs decide only scale and shift."""
    weights = 1 / starts[:, 2:].astype(np.float64)
    start_center, end_center = (
        (points[:, :2] * weights).sum(axis=0) / weights.sum() for points in (starts, ends)
    )
    a, b = starts[:, :2] - start_center, ends[:, :2] - end_center
    spread, together = (a * weights).T @ a, (b * weights).T @ a
    scale = np.trace(together) / np.trace(spread)
    stiffness = np.trace(spread) * (0.02 if len(a) >= _ENOUGH_FOR_AFFINE else 1) * np.eye(2)
    linear = (together + scale * stiffness) @ np.linalg.inv(spread + stiffness)
    matrix = np.eye(3)
    matrix[:2, :2], matrix[:2, 2] = linear, end_center - linear @ start_center
    return matrix


@kernel
def _largest_agreement(
    starts: Floats, ends: Floats, owners: Integers, weights: Doubles, agreeing: Mask
) -> float:
    best, trial = 0.0, np.empty(len(starts), np.bool_)
    counted = np.empty(owners.max() + 1, np.bool_)
    for second in range(1, min(_SEEDS, len(starts))):
        for first in range(second):
            start, end = _point(starts, first), _point(ends, first)
            baseline = _point(starts, second) - start
            if abs(baseline) < 6:
                continue
            similarity = (_point(ends, second) - end) / baseline
            scale = abs(similarity)
            if similarity.real <= scale * np.cos(_MOST_TURN):
                continue
            support = 0.0
            counted[:] = False
            for pair in range(len(starts)):
                offset = _point(starts, pair) - start
                error = abs(end + similarity * offset - _point(ends, pair)) / scale
                growth = ends[pair, 2] / starts[pair, 2] / scale
                trial[pair] = (
                    error < 1.5 + 0.4 * starts[pair, 2] + 0.03 * abs(offset)
                    and 1 / _SCALE_SLACK < growth < _SCALE_SLACK
                    and not counted[owners[pair]]
                )
                if trial[pair]:
                    counted[owners[pair]] = True
                    support += weights[pair]
            if support > best and trial[first] and trial[second]:
                best = support
                for pair in range(len(starts)):
                    agreeing[pair] = trial[pair]
    return best


@kernel
def _point(points: Floats, row: int) -> complex:
    return complex(points[row, 0], points[row, 1])
