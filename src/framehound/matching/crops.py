"""Leads for a cropped frame of fast action, which shares no keypoints with any anchor.

Every frame is listed as a whole, though. So the still is laid into each window that it may have
been cut from, and each such guess at the whole frame is looked up.
"""

from itertools import combinations

import numpy as np

from framehound.descriptors.encodings import unit
from framehound.descriptors.miniatures import MINIATURE_SHAPE, miniature_spectra
from framehound.matching.candidates import Lead, adjusted, most_voted
from framehound.matching.placement import MIRROR, Placement, filling
from framehound.matching.sources import Eligibility, Sources
from framehound.matching.still import Still
from framehound.neighbors.hamming import probes_of
from framehound.records.arrays import Doubles, Floats

_SIDE = 48  # Pixels of the still that the guesses are drawn from.
_STEPS = 28, 16  # Across and down, for a window's edges.
_NARROWEST = 0.55, 0.68
_SMALLEST = 0.4
_SHAPES = 1.25, 2.45  # Of the source: from 4:3 to the cinema's.
_FRAMES_TRIED = 24
_EXTRA_FLIPS = 3
_FOLLOWING = 4  # A listed frame stands for the like ones after it.
_LEAST_LIKENESS = 0.6
_MOST_LEADS = 4


def crop_leads(sources: Sources, still: Still, eligible: Eligibility) -> list[Lead]:
    windows, guesses = _guesses(still)
    if not len(windows):
        return []
    spectra = miniature_spectra(np.concatenate([guesses, guesses[..., ::-1]]))
    listings = [piece.wholes for piece in sources.catalog.pieces()]
    probes, directions, ranked = [probes_of(spectra)], unit(spectra), []
    voted = most_voted(sources, listings, probes, eligible, _FRAMES_TRIED, _EXTRA_FLIPS)
    for _, source, listed in voted:
        if not source.is_video:
            continue
        miniatures = source.miniatures(source.clipped(listed, listed + _FOLLOWING))
        likeness = unit(miniature_spectra(miniatures)) @ directions.T
        row, guess = divmod(int(likeness.argmax()), len(spectra))
        if likeness.max() > _LEAST_LIKENESS:
            ranked.append((likeness.max(), source, listed + row, guess))
    leads = []
    for _, source, frame, guess in sorted(ranked, key=lambda entry: -entry[0])[:_MOST_LEADS]:
        is_mirrored, window = divmod(guess, len(windows))
        placement = _placement(still, windows[window], bool(is_mirrored))
        leads.append(adjusted(still, Lead(source, frame, placement, 0)))
    return leads


def _guesses(still: Still) -> tuple[Doubles, Floats]:
    """Rectangles of a source that the still may show, and the source's miniature for each."""
    across, down = (_spans(*axis) for axis in zip(_STEPS, _NARROWEST, strict=True))
    widths, heights = np.ptp(across, axis=1), np.ptp(down, axis=1)[:, None]
    width, height = still.source_size(filling(still.picture))
    shapes = width / height * heights / widths
    rows, columns = np.nonzero(
        (shapes > _SHAPES[0]) & (shapes < _SHAPES[1]) & (widths * heights > _SMALLEST)
    )
    gray = still.view(filling(still.picture), _SIDE, _SIDE).gray
    lines = _averaging(down, MINIATURE_SHAPE[0]) @ gray
    guesses = lines[rows] @ _averaging(across, MINIATURE_SHAPE[1]).mT[columns]
    return np.stack([across[columns], down[rows]], axis=2).reshape(-1, 4), guesses


def _spans(steps: int, narrowest: float) -> Doubles:
    """A narrower one must be centered, as a square cut from a wide picture mostly is."""
    edges = combinations(range(steps + 1), 2)
    spans = [(a, b) for a, b in edges if b - a >= narrowest * steps or a + b == steps]
    return np.array(spans, np.float64) / steps


def _averaging(spans: Doubles, cells: int) -> Floats:
    """For each span, the matrix from the still's pixels to cells. Its edge is drawn out beyond."""
    starts, ends = spans.T[..., None]
    edges = (np.linspace(0, 1, cells + 1) - starts) / (ends - starts) * _SIDE
    low, high = np.zeros(_SIDE), np.ones(_SIDE)
    low[0], high[-1] = -np.inf, np.inf
    covered = np.diff(np.clip(edges[..., None] - np.arange(_SIDE), low, high), axis=1)
    return np.asarray(covered / covered.sum(axis=2, keepdims=True), np.float32)


def _placement(still: Still, window: Doubles, is_mirrored: bool) -> Placement:
    placement = filling(still.picture) @ np.linalg.inv(filling(tuple(window)))
    return np.asarray(placement @ MIRROR if is_mirrored else placement)
