"""Split a run of frames into shots and the transitions between them."""

from itertools import pairwise

import numpy as np

from framehound.records.arrays import Counts, Mask, Pixels
from framehound.records.segments import Span
from framehound.structure.boundaries import SHORTEST_GRADUAL, find_cuts, find_gradual
from framehound.structure.flashes import find_flashes
from framehound.structure.measures import measure_frames
from framehound.structure.network import judge_frames

CONTEXT = 64
"""The frames on each side of a frame that its verdict needs."""

_HIGH_RATE = 45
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
        for kind, start, end in find_gradual(verdicts)
    ]
    cuts = [_place_cut(grids, frame * step, step) for frame in find_cuts(verdicts)]
    spans = _absorb_slivers(_fill_with_shots(gradual, cuts, len(grids)), SHORTEST_GRADUAL * step)
    spans = _join_fades(spans, grids, rate)
    return spans, find_flashes(grids, spans, rate)


def _place_cut(grids: Pixels, latest: int, step: int) -> int:
    """Return the frame with the greatest change among the `step` frames up to `latest`."""
    changes = np.abs(np.diff(grids[latest - step : latest + 1, 0].astype(np.int16), axis=0))
    return latest - step + 1 + int(changes.sum(axis=(1, 2)).argmax())


def _fill_with_shots(gradual: list[Span], cuts: list[int], frames: int) -> list[Span]:
    def shots(start: int, end: int) -> list[Span]:
        edges = sorted({start, end, *(cut for cut in cuts if start < cut < end)})
        return [Span("shot", *pair) for pair in pairwise(edges)]

    spans: list[Span] = []
    start = 0
    for transition in gradual:
        spans += [*shots(start, transition.start_frame), transition]
        start = transition.end_frame
    return spans + shots(start, frames)


def _absorb_slivers(spans: list[Span], shortest: int) -> list[Span]:
    """Give a shot of a frame or two to the gradual transition beside it, whose ends are vague."""

    def is_sliver(span: Span) -> bool:
        return span.kind == "shot" and span.end_frame - span.start_frame < shortest

    kept = spans[:1]
    for span in spans[1:]:
        if kept[-1].kind != "shot" and is_sliver(span):
            kept[-1] = kept[-1]._replace(end_frame=span.end_frame)
        elif span.kind != "shot" and is_sliver(kept[-1]):
            kept[-1] = span._replace(start_frame=kept[-1].start_frame)
        else:
            kept.append(span)
    return kept


def _join_fades(spans: list[Span], grids: Pixels, rate: float) -> list[Span]:
    """Make one fade of a fade-out, a short blank pause and a fade-in."""

    def is_blank(frame: int) -> bool:
        return bool(grids[frame, 0, 6:-6, 10:-10].std() < _BLANK_CONTRAST)

    def is_pause(span: Span) -> bool:
        short = span.end_frame - span.start_frame <= _LONGEST_PAUSE_SECONDS * rate
        return span.kind == "shot" and short and is_blank((span.start_frame + span.end_frame) // 2)

    def belong_together(before: Span, after: Span) -> bool:
        if before.kind == after.kind == "fade":
            return is_blank(after.start_frame - 1) or is_blank(after.start_frame)
        return "fade" in (before.kind, after.kind) and (is_pause(before) or is_pause(after))

    joined = spans[:1]
    for span in spans[1:]:
        if belong_together(joined[-1], span):
            joined[-1] = Span("fade", joined[-1].start_frame, span.end_frame)
        else:
            joined.append(span)
    return joined
