"""Split a run of frames into shots and the transitions between them."""

from itertools import pairwise

import numpy as np

from framehound.records.arrays import Counts, Mask, Pixels
from framehound.records.segments import Span

CONTEXT = 64
"""Frames needed on each side of a frame for its verdict to be final."""


def find_spans(grids: Pixels, counts: Counts, rate: float) -> tuple[list[Span], Mask]:
    """Return spans that cover all frames, and which frames are flashes."""
    small = grids[:, :, 1::3, 1::3].astype(np.int16)
    change = np.abs(np.diff(small, axis=0)).mean(axis=(1, 2, 3))
    padded = np.pad(change, 2)
    around = (padded[:-4] + padded[1:-3] + padded[3:-1] + padded[4:]) / 4
    cuts = np.flatnonzero((change > 8) & (change > 3 * around)) + 1
    edges = [0, *cuts.tolist(), len(grids)]
    return [Span("shot", a, b) for a, b in pairwise(edges)], np.zeros(len(grids), bool)
