"""Split a run of frames into shots and the transitions between them."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from framehound.records.arrays import Counts, Floats, Integers, Mask, Pixels
from framehound.records.segments import SegmentKind, Span
from framehound.structure.flashes import find_flashes
from framehound.structure.measures import measure_frames
from framehound.structure.network import Verdicts, judge_frames

CONTEXT = 64
"""The frames on each side of a frame that its verdict depends on."""

_KINDS: tuple[SegmentKind, ...] = ("dissolve", "fade", "wipe")
_HIGH_RATE = 45
_SURE_CUT = 0.5
_SURE_GRADUAL = 0.85
_PART_OF_GRADUAL = 0.4
_SHORTEST = 3
_LONGEST_PAUSE_SECONDS = 0.5
_BLANK_CONTRAST = 4


def find_spans(grids: Pixels, counts: Counts, rate: float) -> tuple[list[Span], Mask]:
    """Return spans that cover all frames, and which frames are flashes.

    `grids` holds each frame as (3, 36, 64) YCbCr, and `counts` its color histogram.
    """
    # The network knows transitions as they look at 24 to 30 frames a second.
    step = 2 if rate > _HIGH_RATE else 1
    verdicts = judge_frames(measure_frames(grids[::step], counts[::step]))
    gradual = [
        Span(kind, start * step, min(end * step, len(grids)))
        for kind, start, end in _find_gradual(verdicts)
    ]
    cuts = [_place_cut(grids, frame * step, step) for frame in _find_cuts(verdicts)]
    spans = _join_fades(_fill_with_shots(gradual, cuts, len(grids)), grids, rate)
    return spans, find_flashes(grids, spans, rate)


def _runs(mask: Mask) -> list[list[int]]:
    runs: list[list[int]] = (
        np.flatnonzero(np.diff(mask, prepend=0, append=0)).reshape(-1, 2).tolist()
    )
    return runs


def _find_cuts(verdicts: Verdicts) -> list[int]:
    """Return the surest frame of each run that looks like a cut."""
    # Doubt about where a cut is, or whether it is a very short dissolve, is no doubt about the cut.
    cut, gradual = np.pad(verdicts.cut, 1), np.pad(verdicts.gradual, 2)
    brief = np.maximum(verdicts.gradual - np.maximum(gradual[:-4], gradual[4:]), 0)
    peaks = (verdicts.cut > cut[:-2]) & (verdicts.cut >= cut[2:])
    sure = cut[:-2] + verdicts.cut + cut[2:] + brief > _SURE_CUT
    return [frame for frame in np.flatnonzero(peaks & sure).tolist() if frame]


def _place_cut(grids: Pixels, latest: int, step: int) -> int:
    """Return the frame with the greatest change among the `step` frames up to `latest`."""
    if step == 1:
        return latest
    changes = np.abs(np.diff(grids[latest - step : latest + 1].astype(np.int16), axis=0))
    return latest - step + 1 + int(changes.sum(axis=(1, 2, 3)).argmax())


def _find_gradual(verdicts: Verdicts) -> Iterator[Span]:
    for first, last in _runs(verdicts.gradual > _PART_OF_GRADUAL):
        edges = [first, *(first + _find_joints(verdicts.middle[first:last])), last]
        for start, end in pairwise(map(int, edges)):
            chances = verdicts.gradual[start:end]
            if end - start >= _SHORTEST and chances.max() > _SURE_GRADUAL:
                yield Span(_KINDS[(chances**2 @ verdicts.kinds[start:end]).argmax()], start, end)


def _find_joints(middle: Floats) -> Integers:
    """Return where one transition runs into the next: the deep dips between their middles."""
    gaps = [(before[1], after[0]) for before, after in pairwise(_runs(middle > 0.5))]
    dips = np.array([start + middle[start:end].argmin() for start, end in gaps], np.int64)
    return dips[middle[dips] < 0.15]


def _fill_with_shots(gradual: list[Span], cuts: list[int], frames: int) -> list[Span]:
    """Put shots between the transitions. A transition takes in a cut at or near its ends."""
    spans: list[Span] = []
    start = 0
    for transition in gradual:
        if transition.start_frame - start < _SHORTEST:
            transition = transition._replace(start_frame=start)
        spans += _cut_up(start, transition.start_frame, cuts, frames)
        spans.append(transition)
        start = transition.end_frame
    if spans and frames - start < _SHORTEST:
        return [*spans[:-1], spans[-1]._replace(end_frame=frames)]
    return spans + _cut_up(start, frames, cuts, frames)


def _cut_up(start: int, end: int, cuts: list[int], frames: int) -> list[Span]:
    first = start + _SHORTEST if start else 1
    last = end - _SHORTEST if end < frames else end - 1
    edges = [start, *(cut for cut in cuts if first <= cut <= last), end]
    return [Span("shot", a, b) for a, b in pairwise(edges) if a < b]


def _join_fades(spans: list[Span], grids: Pixels, rate: float) -> list[Span]:
    """Make one fade of a fade-out, a short blank pause and a fade-in."""

    def is_blank(frame: int) -> bool:
        return bool(grids[frame, 0, 6:-6, 10:-10].std() < _BLANK_CONTRAST)

    def is_pause(span: Span) -> bool:
        short = span.end_frame - span.start_frame <= _LONGEST_PAUSE_SECONDS * rate
        return span.kind == "shot" and short and is_blank((span.start_frame + span.end_frame) // 2)

    joined = spans[:1]
    for span in spans[1:]:
        last = joined[-1]
        both_fades = last.kind == span.kind == "fade"
        if (
            (last.kind == "fade" and is_pause(span))
            or (span.kind == "fade" and is_pause(last))
            or (both_fades and (is_blank(span.start_frame) or is_blank(span.start_frame - 1)))
        ):
            joined[-1] = Span("fade", last.start_frame, span.end_frame)
        else:
            joined.append(span)
    return joined
