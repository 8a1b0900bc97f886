"""Search by shape: a quick shortlist, an alignment of outlines, and a vote among neighbors."""

import numpy as np

from framehound.descriptors.alignment import alignment_costs, point_views, view_spectra
from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.encodings import Dense
from framehound.descriptors.figure import figure_mask
from framehound.descriptors.silhouettes import (
    POINTS,
    RINGS,
    TURNS,
    angular_radial_moments,
    outline,
)
from framehound.records.arrays import Floats, Integers, Mask, Pixels

_MOMENTS = RINGS * TURNS
# The graph holds the query's `_POOL` best matches. Each is aligned with its `_TRIALS` likeliest
# neighbors there, and linked to the `_LINKS` best of those.
_POOL, _TRIALS, _LINKS = 300, 30, 6
_DAMPING = 0.9
# The distance between unrelated shapes, which is reported as one half.
_TYPICAL = 0.3


def shape_vector(mask: Mask) -> Floats:
    """A figure's outline and its angular radial moments in one array. Zeros if there is none."""
    if not np.any(mask):
        return np.zeros(2 * POINTS + _MOMENTS, np.float32)
    parts = outline(mask).ravel() / 4, angular_radial_moments(mask).ravel()
    return np.concatenate(parts, dtype=np.float32)


def shape_spectra(vectors: Floats) -> Floats:
    """For each `shape_vector`, 132 numbers that no turn or mirror changes. Compare them by L1."""
    views, moments = _unpacked(vectors)
    return np.hstack([view_spectra(views), moments])


def shape_distances(query: Floats, rows: Floats, *, rerank: bool = True) -> Floats:
    """The distance, from 0 to 1, from one `shape_vector` to each of several.

    It is blind to position, size, rotation and mirroring. With `rerank`, a shape draws nearer
    when a chain of close look-alikes among `rows` leads from the query to it.
    """
    rows = np.asarray(rows)
    distances = np.ones(len(rows), np.float32)
    figures = np.flatnonzero(rows.any(axis=1))
    if not query.any() or not len(figures):
        return distances
    views, moments = _unpacked(np.vstack([query, rows[figures]]))
    others = np.arange(1, len(views))
    direct = _pair_distances(views, moments, np.column_stack([0 * others, others]))
    distances[figures] = direct / (direct + _TYPICAL)
    if rerank:
        pool = np.argsort(direct, kind="stable")[:_POOL]
        members = np.concatenate([[0], pool + 1])
        table = _distance_table(views[members], moments[members], direct[pool])
        distances[figures[pool]] *= 1 - _kinship(table)[1:]
    return distances


def _unpacked(vectors: Floats) -> tuple[Floats, Floats]:
    outlines = 4 * vectors[:, :-_MOMENTS].reshape(len(vectors), POINTS, 2)
    return point_views(outlines), vectors[:, -_MOMENTS:]


def _pair_distances(views: Floats, moments: Floats, pairs: Integers) -> Floats:
    interiors = np.abs(moments[pairs[:, 0]] - moments[pairs[:, 1]]).mean(axis=1)
    distances: Floats = alignment_costs(views, pairs) + interiors
    return distances


def _distance_table(views: Floats, moments: Floats, from_query: Floats) -> Floats:
    """Distances among the query, in row 0, and its matches. Unlikely pairs are left infinite."""
    spectra = np.hstack([view_spectra(views), moments])[1:]
    # Squared L2, less a constant for each row: one product of matrices ranks every pair.
    rough = np.square(spectra).sum(axis=1) - 2 * spectra @ spectra.T
    likely = np.pad(_smallest(rough, _TRIALS), (1, 0))
    pairs = np.argwhere(np.triu(likely | likely.T, 1))
    table = np.full(likely.shape, np.inf, np.float32)
    table[pairs[:, 0], pairs[:, 1]] = _pair_distances(views, moments, pairs)
    table[0, 1:] = from_query
    symmetric: Floats = np.minimum(table, table.T)
    return symmetric


def _kinship(table: Floats) -> Floats:
    """From 0 to 1: how alike a random walk from each node spreads to one from node 0."""
    nearest = np.sort(table, axis=1)[:, : min(20, len(table) - 1)]
    # Dividing by each node's usual distance keeps plain blobs from being everyone's neighbor.
    usual = nearest.mean(axis=1) + 0.01
    relative = table / np.sqrt(np.outer(usual, usual))
    linked = _smallest(relative, _LINKS).astype(np.float32)
    weights = np.exp(-np.square(relative / 0.6)) * (linked + linked.T)
    scale = (weights.sum(axis=1) + 1e-9) ** -0.5
    walk = weights * np.outer(scale, scale)
    spreads = np.linalg.inv(np.eye(len(table), dtype=np.float32) - _DAMPING * walk)
    spreads /= np.linalg.norm(spreads, axis=1, keepdims=True)
    # In a small library everything is linked to everything, which says nothing.
    trust = np.clip((len(table) - _LINKS) / (10 * _LINKS), 0, 1)
    kinship: Floats = trust * np.clip(spreads @ spreads[0], 0, 0.99)
    return kinship


def _smallest(table: Floats, count: int) -> Mask:
    """Marks the `count` smallest entries of each row."""
    marks = np.zeros(table.shape, bool)
    count = min(count, table.shape[1])
    np.put_along_axis(marks, np.argpartition(table, count - 1)[:, :count], True, axis=1)
    return marks


def _describe_outline(picture: Pixels) -> Floats:
    return shape_vector(figure_mask(picture))


def _describe_silhouette(picture: Pixels) -> Floats:
    spectrum: Floats = shape_spectra(_describe_outline(picture)[np.newaxis])[0]
    return spectrum


SILHOUETTE = Descriptor(
    name="silhouette",
    version=1,
    family="shape",
    summary="Fourier magnitudes of the figure's outline, and moments of its area",
    describe=_describe_silhouette,
    encoding=Dense("u1", 1 / 255),
    distance="l1",
    longest=384,
    untrimmed=True,
)
OUTLINE = Descriptor(
    name="outline",
    version=1,
    family="shape",
    summary="The figure's outline, aligned point by point at any size, rotation or mirroring",
    describe=_describe_outline,
    encoding=Dense("i1", 1 / 127),
    distance=shape_distances,
    longest=384,
    untrimmed=True,
    family_weight=1,
    typical_distance=0.5,
    shortlist=(SILHOUETTE, 800),
)
