"""Put similar histograms next to each other, in n log n time."""

import numpy as np

from framehound.neighbors.sparse import SparseRows
from framehound.records.arrays import Floats, Integers

_SAMPLE = 2048
_POWER_STEPS = 2


def sketch(rows: SparseRows, dimensions: int = 32) -> Floats:
    """A few coordinates for each row: its square roots along their principal axes.

    Euclidean distance between roots is the Hellinger distance, which tracks the others closely.
    The axes come from a sample, by a seeded power iteration.
    """
    random = np.random.default_rng(0)
    sample = np.sqrt(rows.dense(random.permutation(len(rows))[:_SAMPLE]))
    sample -= sample.sum(axis=0) / max(len(sample), 1)
    axes = random.standard_normal((rows.width, dimensions), dtype=np.float32)
    for _ in range(_POWER_STEPS):
        axes = np.linalg.qr(sample.T @ (sample @ axes)).Q
    return rows.roots_times(axes)


def similar_order(points: Floats, run: int) -> Integers:
    """An order of `points` in which each `run` consecutive ones lie close together."""
    order = np.arange(len(points), dtype=np.int64)
    unsplit = [order]
    while unsplit:
        members = unsplit.pop()
        if len(members) <= run:
            continue
        places = _along_widest_axis(points.take(members, axis=0))
        runs = -(-len(members) // run)
        # The mean parts natural clusters better than the median, but no side may get too few.
        least = max(runs // 8, 1)
        cut = run * min(max(round(np.count_nonzero(places < 0) / run), least), runs - least)
        members[:] = members[np.argpartition(places, cut)]
        unsplit += [members[:cut], members[cut:]]
    return order


def _along_widest_axis(points: Floats) -> Floats:
    """Where each point lies, from their mean, along roughly their first principal axis."""
    sample = points[:: max(len(points) // 256, 1)]
    center = sample.mean(axis=0)
    spread = (sample - center).astype(np.float64)
    scatter = spread.T @ spread
    scatter /= scatter.trace() or 1
    axis = np.linalg.matrix_power(scatter, 8)[scatter.diagonal().argmax()]
    axis = (axis / (np.abs(axis).max() or 1)).astype(np.float32)
    places: Floats = points @ axis - center @ axis
    return places
