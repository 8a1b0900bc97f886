"""Which of a prospect's frames to decode and compare."""

from collections.abc import Callable, Container

import numpy as np

from framehound.matching.closeup import UNRELATED, Alignment, Closeup
from framehound.matching.placement import Placement
from framehound.matching.prospects import Prospect
from framehound.matching.sketch import GRID_SIZE, Sketch, cells, whole_cells
from framehound.matching.still import Still
from framehound.records.arrays import Pixels

FrameSearch = Callable[[Still, Prospect], tuple[list[Alignment], list[int]]]

_CLIMBS = 4
_SWEEP_REACH = 150  # Frames on each side of the best lead.
_SWEEP_STEP = 2


def closest_frame(still: Still, prospect: Prospect) -> tuple[list[Alignment], list[int]]:
    """The decoded frames that fit best, and the numbers of those that fit as well as the first.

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
    twin = _twin_of(still, placement, miniatures, closeup.best.frame - frames.start)
    if frames[twin] not in closeup.examined:
        closeup.climb(frames[twin], placement)
    finalists, equals = closeup.settle()
    held = _held_with(miniatures, frames, finalists[0].frame, closeup.examined)
    return finalists, [*equals, *held]


def _twin_of(still: Still, placement: Placement, miniatures: Pixels, best: int) -> int:
    """The miniature with the still's very tones, or else `best`. Other fits are blind to a fade."""
    view = still.view(placement, *GRID_SIZE)
    differences = miniatures.reshape(len(miniatures), -1) - cells(view.gray)
    errors = np.square(differences[:, whole_cells(view.seen)])
    sums = errors.sum(axis=1)
    return int(sums.argmin()) if sums.min() < min(errors.shape[1], 0.7 * sums[best]) else best


def _held_with(
    miniatures: Pixels, frames: range, frame: int, examined: Container[int]
) -> list[int]:
    """The ends of the run in which the picture does not change, if the close-up stopped short."""
    row = frame - frames.start
    changed = np.abs(miniatures - miniatures[row].astype(np.int16)).max(axis=(1, 2)) > 1
    edges = np.flatnonzero(np.pad(changed, 1, constant_values=True)) - 1
    ends = frames[edges[edges < row][-1] + 1], frames[edges[edges > row][0] - 1]
    return [end for end in ends if end not in examined]


def swept_frame(still: Still, prospect: Prospect) -> tuple[list[Alignment], list[int]]:
    """The same for a shot that miniatures are no guide to, as when a small figure moves in it."""
    leads = [lead for lead in prospect.siblings if lead.support >= prospect.support / 2]
    closeup = Closeup(still, leads[0].source, prospect.frames, leads[0].placement)
    for frame in prospect.frames[::_SWEEP_STEP]:
        if abs(frame - leads[0].frame) <= _SWEEP_REACH:
            _, nearest = min((abs(lead.frame - frame), rank) for rank, lead in enumerate(leads))
            closeup.examine(frame, leads[nearest].placement, after=frame - _SWEEP_STEP)
    closeup.climb(closeup.best.frame, closeup.best.placement)
    return closeup.settle()
