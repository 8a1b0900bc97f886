"""Turn the network's verdicts on single frames into cuts and gradual transitions."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from framehound.records.arrays import Floats, Mask
from framehound.records.segments import SegmentKind, Span
from framehound.structure.network import Verdicts

SHORTEST_GRADUAL = 3

_CUT = 0.6
_CERTAIN_CUT = 0.9
_PART_OF_GRADUAL = 0.4
# How sure the network must be of a transition's surest frames, in the order of its outputs. Motion
# is taken for a wipe more often than for the others.
_SURE: dict[SegmentKind, float] = {"dissolve": 0.85, "fade": 0.85, "wipe": 0.95}
_MIDDLE, _JOINT = 0.5, 0.15


def find_cuts(verdicts: Verdicts) -> list[int]:
    """Return the first frame after each hard cut."""
    # Doubt about where a cut is, or whether it is a very short dissolve, is no doubt about the cut.
    cut, gradual = np.pad(verdicts.cut, 1), np.pad(verdicts.gradual, 2)
    brief = np.maximum(verdicts.gradual - np.maximum(gradual[:-4], gradual[4:]), 0)
    evidence = np.pad(verdicts.cut + brief, 1)
    peaks = (evidence[1:-1] > evidence[:-2]) & (evidence[1:-1] >= evidence[2:])
    sure = cut[:-2] + evidence[1:-1] + cut[2:] > _CUT
    return [frame for frame in np.flatnonzero(peaks & sure).tolist() if frame]


def find_gradual(verdicts: Verdicts) -> Iterator[Span]:
    """Yield the dissolves, fades and wipes, in order."""
    for first, last in _runs(verdicts.gradual > _PART_OF_GRADUAL):
        cuts = np.flatnonzero(verdicts.cut[first:last] > _CERTAIN_CUT).tolist()
        edges = sorted({0, *cuts, *_find_joints(verdicts.middle[first:last]), last - first})
        for start, end in pairwise(first + edge for edge in edges):
            chances = verdicts.gradual[start:end]
            kind = list(_SURE)[(chances**2 @ verdicts.kinds[start:end]).argmax()]
            if len(chances) >= SHORTEST_GRADUAL and np.quantile(chances, 0.8) > _SURE[kind]:
                yield Span(kind, start, end)


def _find_joints(middle: Floats) -> list[int]:
    """Return where one transition runs into the next: the deep dips between their middles."""
    gaps = [(before[1], after[0]) for before, after in pairwise(_runs(middle > _MIDDLE))]
    dips = [start + int(middle[start:end].argmin()) for start, end in gaps]
    return [dip for dip in dips if middle[dip] < _JOINT]


def _runs(mask: Mask) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
