"""How alike two shots look: in their colors alone, and as views from one camera position."""

from typing import NamedTuple

import numpy as np

from framehound.descriptors.histogram import BINS, CHROMA_BINS, LUMA_BINS
from framehound.records.arrays import Floats, Integers, Pixels
from framehound.structure.layouts import coarse_layouts, layout_distances

_SPILL = 0.2
_LAYOUT_WEIGHT = 0.25

Rows = Integers | slice | int


class Looks(NamedTuple):
    """One row for each shot. The distances pair up rows, and broadcast as arrays do."""

    palettes: Floats
    layouts: Floats

    def color_distances(self, a: Rows, b: Rows) -> Floats:
        """Return Hellinger distances: 0 for the same colors, 1 for none in common."""
        shared = np.vecdot(self.palettes[a], self.palettes[b])
        distances: Floats = np.sqrt(np.maximum(1 - shared, 0))
        return distances

    def view_distances(self, a: Rows, b: Rows) -> Floats:
        """Return about 0.1 for one camera set-up, and about 1 for unrelated shots."""
        layout = layout_distances(self.layouts[a], self.layouts[b])
        return self.color_distances(a, b) + np.float32(_LAYOUT_WEIGHT) * layout


def describe_looks(averages: Floats, key_grids: Pixels) -> Looks:
    """Prepare shots for comparison, from their average histograms and their key frames."""
    bins = averages.reshape(-1, LUMA_BINS, CHROMA_BINS, CHROMA_BINS)
    chroma = _spill_matrix(CHROMA_BINS)
    by_luma = (chroma @ bins @ chroma).reshape(-1, LUMA_BINS, CHROMA_BINS**2)
    palettes = np.sqrt(_spill_matrix(LUMA_BINS) @ by_luma).reshape(-1, BINS)
    return Looks(palettes, coarse_layouts(key_grids))


def _spill_matrix(size: int) -> Floats:
    """Let each bin spill into its neighbors, so that near colors count as partly the same."""
    spill = _SPILL * (np.eye(size, k=1) + np.eye(size, k=-1))
    matrix: Floats = (spill + np.diag(1 - spill.sum(axis=0))).astype(np.float32)
    return matrix
