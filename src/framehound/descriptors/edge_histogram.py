"""MPEG-7's Edge Histogram: five kinds of edge in each of 4 x 4 parts of a picture."""

import math

import numpy as np

from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.encodings import Dense
from framehound.descriptors.inputs import checked_picture
from framehound.descriptors.signatures import LAYOUT
from framehound.pixels.scale import shrink
from framehound.records.arrays import Floats, Pixels

_BLOCKS = 1100
_THRESHOLD = 11
_SHORTEST_SIDE = 70
# On a block's quarters: vertical, horizontal, 45°, 135° and non-directional.
_FILTERS = np.array(
    [
        [1, -1, 1, -1],
        [1, 1, -1, -1],
        [2**0.5, 0, 0, -(2**0.5)],
        [0, 2**0.5, -(2**0.5), 0],
        [2, -2, -2, 2],
    ]
)
# The share that each of the standard's eight levels stands for, as its reference software has it.
_LEVELS = np.array(
    [
        [0.010867, 0.057915, 0.099526, 0.144849, 0.195573, 0.260504, 0.358031, 0.530128],
        [0.012266, 0.069934, 0.125879, 0.182307, 0.243396, 0.314563, 0.411728, 0.564319],
        [0.004193, 0.025852, 0.046860, 0.068519, 0.093286, 0.123490, 0.161505, 0.228960],
        [0.004174, 0.025924, 0.046232, 0.067163, 0.089655, 0.115391, 0.151904, 0.217745],
        [0.006778, 0.051667, 0.108650, 0.166257, 0.224226, 0.285691, 0.356375, 0.450972],
    ],
    np.float32,
)
_GLOBAL_WEIGHT = 5
_CORNERS = [(0, 0), (0, 2), (2, 0), (2, 2), (1, 1)]


def edge_histogram(rgb: Pixels) -> Floats:
    """The standard's 80 levels from 0 to 7: for each part, row by row, the five kinds of edge."""
    shares = _edge_shares(checked_picture(rgb))[..., np.newaxis]
    levels: Floats = np.abs(shares - _LEVELS).argmin(axis=-1).ravel().astype(np.float32)
    return levels


def edge_histogram_distance(query: Floats, rows: Floats) -> Floats:
    """L1 over the parts, over the whole picture five times, and over 13 groups of parts.

    Won, Park and Park, "Efficient use of MPEG-7 edge histogram descriptor" (2002).
    """
    first, second = (
        _LEVELS[np.arange(5), levels.astype(np.uint8).reshape(*levels.shape[:-1], 16, 5)]
        for levels in (query, rows)
    )
    distances: Floats = np.abs(_groups() @ (first - second)).sum(axis=(-2, -1))
    return distances


def _edge_shares(rgb: Pixels) -> Floats:
    """For each part, the share of its blocks in which each filter is strongest."""
    gray = (rgb.sum(axis=2) // 3).astype(np.uint8)
    if (growth := _SHORTEST_SIDE / min(gray.shape)) > 1:
        gray = shrink(gray, *(min(round(side * growth), 1024) for side in gray.shape[::-1]))
    half = max(1, int(math.sqrt(gray.size / _BLOCKS)) // 2)
    rows, columns = (side // (2 * half) for side in gray.shape)
    blocks = gray[: rows * 2 * half, : columns * 2 * half].reshape(rows, 2, half, columns, 2, half)
    quarters = blocks.mean(axis=(2, 5)).transpose(0, 2, 1, 3).reshape(rows, columns, 4)
    strengths = np.abs(quarters @ _FILTERS.T)
    kinds = np.where(strengths.max(axis=2) < _THRESHOLD, 5, strengths.argmax(axis=2))
    row, column = np.indices((rows, columns)) * 8 * half // np.reshape(gray.shape, (2, 1, 1))
    counts = np.bincount(((row * 4 + column) * 6 + kinds).ravel(), minlength=96).reshape(16, 6)
    shares: Floats = np.divide(
        counts[:, :5], counts.sum(axis=1, keepdims=True).clip(1), dtype=np.float32
    )
    return shares


def _groups() -> Floats:
    """The weights of the 16 parts in each part, row, column, square of four, and in the whole."""
    parts = np.eye(16, dtype=np.float32).reshape(4, 4, 16)
    squares = [parts[y : y + 2, x : x + 2].mean(axis=(0, 1)) for y, x in _CORNERS]
    whole = _GLOBAL_WEIGHT * parts.mean(axis=(0, 1))
    return np.vstack([*parts, parts.mean(axis=1), parts.mean(axis=0), squares, whole])


EDGE_HISTOGRAM = Descriptor(
    name="edge-histogram",
    version=1,
    family="texture",
    summary="MPEG-7 Edge Histogram",
    describe=edge_histogram,
    encoding=Dense("u1"),
    distance=edge_histogram_distance,
    shortlist=(LAYOUT, 100_000),
)
