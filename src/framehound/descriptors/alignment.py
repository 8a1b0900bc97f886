"""Comparing outlines point by point, whatever their rotation, starting point and handedness."""

import numpy as np

from framehound.kernels import kernel
from framehound.records.arrays import Doubles, Floats, Integers

ARCS = 8
HARMONICS = 8
# The price of each point by which one outline runs ahead of the other, for each feature.
_STRETCH_COST = 0.07


def point_views(outlines: Floats | Doubles) -> Floats:
    """What the outline looks like from each of its points: (n, points, 2) to (n, 24, points).

    The rest of the outline is cut into 8 arcs. The features are the height of each arc's center
    above the tangent, its offset along the tangent, and its distance. Each is divided by twice
    its mean size over all points, so that near arcs count as much as far ones.
    """
    points = (outlines[..., 0] + 1j * outlines[..., 1]).astype(np.complex64)
    step = points.shape[1] // ARCS
    tangents = np.roll(points, -1, axis=1) - np.roll(points, 1, axis=1)
    middles = (points + np.roll(points, -1, axis=1)) / 2
    centers = np.mean([np.roll(middles, -ahead, axis=1) for ahead in range(step)], axis=0)
    arcs = np.stack([np.roll(centers, -arc * step, axis=1) for arc in range(ARCS)], axis=1)
    seen = (arcs - points[:, np.newaxis]) * np.sign(tangents).conj()[:, np.newaxis]
    views: Floats = np.concatenate([seen.imag, seen.real, np.abs(seen)], axis=1)
    # The floor keeps a feature that is nearly zero everywhere from being blown up into noise.
    views /= np.maximum(2 * np.abs(views).mean(axis=2, keepdims=True), 0.02)
    return views


def mirrored_views(views: Floats) -> Floats:
    """The `point_views` of the mirror images: points and arcs in reverse, offsets negated."""
    kinds = views.reshape(len(views), 3, ARCS, -1)[:, :, ::-1, ::-1]
    signs = np.array([1, -1, 1], np.float32)[:, np.newaxis, np.newaxis]
    return np.ascontiguousarray(kinds * signs).reshape(views.shape)


def view_spectra(views: Floats) -> Floats:
    """The Fourier magnitudes of `point_views` along the outline, as (n, 96).

    They ignore the starting point. Arcs that swap places in a mirror are averaged.
    """
    count = views.shape[2]
    waves = np.exp(-2j * np.pi * np.outer(np.arange(count), np.arange(HARMONICS)) / count)
    magnitudes = np.abs(views.reshape(-1, count) @ waves.astype(np.complex64)) / count
    kinds = magnitudes.reshape(len(views), 3, ARCS, HARMONICS)
    spectra: Floats = (kinds + kinds[:, :, ::-1])[:, :, : ARCS // 2].reshape(len(views), -1) / 2
    return spectra


def alignment_costs(views: Floats, pairs: Integers) -> Floats:
    """For each pair of rows of `views`, the mean feature difference along their best alignment."""
    costs = np.empty(len(pairs), np.float32)
    stretch_cost = np.float32(_STRETCH_COST * views.shape[1])
    _align_pairs(views, mirrored_views(views), np.ascontiguousarray(pairs), stretch_cost, costs)
    return costs


@kernel
def _align_pairs(
    views: Floats, mirrored: Floats, pairs: Integers, stretch_cost: np.float32, costs: Floats
) -> None:
    for pair in range(len(pairs)):
        first, second = pairs[pair, 0], pairs[pair, 1]
        costs[pair] = min(
            _align(views[first], views[second], stretch_cost),
            _align(mirrored[first], views[second], stretch_cost),
        )


@kernel
def _align(first: Floats, second: Floats, stretch_cost: np.float32) -> float:
    """Dynamic programming from every start at once.

    Each second point of `first` takes a partner in `second`, 0 to 4 points past the last one.
    `totals[j + 4]` is the cheapest way to end at partner j; its head repeats its tail.
    """
    features, points = first.shape
    totals, costs = np.zeros(points + 4, np.float32), np.empty(points, np.float32)
    for i in range(0, points, 2):
        for j in range(points):
            near = min(totals[j + 1], totals[j + 3]) + stretch_cost
            far = min(totals[j], totals[j + 4]) + stretch_cost + stretch_cost
            costs[j] = min(totals[j + 2], near, far)
        for k in range(0, features, 4):  # Four at a time spares most writes to `costs`.
            a, b, c, d = first[k, i], first[k + 1, i], first[k + 2, i], first[k + 3, i]
            for j in range(points):
                costs[j] += (abs(a - second[k, j]) + abs(b - second[k + 1, j])) + (
                    abs(c - second[k + 2, j]) + abs(d - second[k + 3, j])
                )
        for j in range(points):
            totals[j + 4] = costs[j]
        for j in range(4):
            totals[j] = costs[points - 4 + j]
    return float(totals.min() / (features * points / 2))
