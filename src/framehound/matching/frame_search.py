"""Which of a prospect's frames to decode and compare."""

from collections.abc import Callable, Container

import numpy as np

from framehound.matching.closeup import UNRELATED, Alignment, Closeup
from framehound.matching.prospects import Prospect
from framehound.matching.sketch import Sketch
from framehound.matching.still import Still
from framehound.records.arrays import Pixels

FrameSearch = Callable[[Still, Prospect], tuple[Alignment, list[int]]]

_CLIMBS = 4
_SWEEP_REACH = 150  # Frames on each side of the best lead.
_SWEEP_STEP = 2


def closest_frame(still: Still, prospect: Prospect) -> tuple[Alignment, list[int]]:
    """The decoded frame that fits best, and those that fit as well.

    The search climbs from the frame that the miniatures favor, and again from any that might
    do better under the improved placement.
    """
    frames, start, placement = prospect.frames, prospect.frame, prospect.lead.placement
    miniatures = prospect.lead.source.miniatures(frames)
    closeup = Closeup(still, prospect.lead.source, frames, placement)
    for _ in range(_CLIMBS):
        closeup.climb(start, placement)
        placement = closeup.best.placement
        misfits = Sketch.of(still, placement).fit(miniatures).misfits
        bar = misfits[closeup.best.frame - frames.start]
        misfits[[frame - frames.start for frame in closeup.examined]] = np.inf
        if misfits.min() > (0.97 if closeup.best.cost < UNRELATED else 0.7) * bar:
            break
        start = frames[int(misfits.argmin())]
    best, equals = closeup.settle()
    return best, [*equals, *_held_with(miniatures, frames, best.frame, closeup.examined)]


def _held_with(
    miniatures: Pixels, frames: range, frame: int, examined: Container[int]
) -> list[int]:
    """The ends of the run in which the picture does not change, if the close-up stopped short."""
    row = frame - frames.start
    changed = np.abs(miniatures - miniatures[row].astype(np.int16)).max(axis=(1, 2)) > 1
    edges = np.flatnonzero(np.pad(changed, 1, constant_values=True)) - 1
    ends = frames[edges[edges < row][-1] + 1], frames[edges[edges > row][0] - 1]
    return [end for end in ends if end not in examined]


def swept_frame(still: Still, prospect: Prospect) -> tuple[Alignment, list[int]]:
    """The same for a shot that miniatures are no guide to, as when a small figure moves in it."""
    leads = [lead for lead in prospect.siblings if lead.support >= prospect.support / 2]
    closeup = Closeup(still, leads[0].source, prospect.frames, leads[0].placement)
    for frame in prospect.frames[::_SWEEP_STEP]:
        if abs(frame - leads[0].frame) <= _SWEEP_REACH:
            _, nearest = min((abs(lead.frame - frame), rank) for rank, lead in enumerate(leads))
            closeup.examine(frame, leads[nearest].placement, after=frame - _SWEEP_STEP)
    closeup.climb(closeup.best.frame, closeup.best.placement)
    return closeup.settle()
