"""Choose the excerpts of a summary video."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from framehound.records.arrays import Integers

_EASY_SECONDS = 2.5
_SHORTEST_SECONDS = 0.5
_REPEATED_SETUP = 0.3


class Take(NamedTuple):
    """A shot on offer. `length` is in frames; `appeal` runs from 0 (blank) to 1."""

    length: int
    scene: int
    setup: int | None = None
    appeal: float = 1.0


def excerpt_lengths(takes: Sequence[Take], total: int, rate: float) -> list[int]:
    """How many frames of each take to show, so that `total` frames cover the scenes.

    Every scene gets one excerpt before any gets a second, even if that means cutting faster,
    down to half a second. If the takes are too short for `total`, all are shown in full.
    """
    scenes = len({take.scene for take in takes})
    covering = min(scenes, int(total / (_SHORTEST_SECONDS * rate)))
    fewest = max(1, covering, round(total / (_EASY_SECONDS * rate)))

    order = _by_priority(takes)
    available = np.array([takes[index].length for index in order], np.int64)
    enough = int(np.searchsorted(np.cumsum(available), total)) + 1
    count = max(fewest, enough)

    lengths = np.zeros(len(takes), np.int64)
    lengths[order[:count]] = _share_evenly(total, available[:count])
    return [int(length) for length in lengths]


def excerpt_start(start: int, end: int, key_frame: int, length: int) -> int:
    """Where `length` frames begin that lie inside the shot and around its key frame."""
    return max(start, min(key_frame - length // 2, end - length))


def _by_priority(takes: Sequence[Take]) -> list[int]:
    """Each scene's best take, then the rest as the Sainte-Laguë method would seat them."""
    scenes: dict[int, list[int]] = defaultdict(list)
    for index, take in enumerate(takes):
        scenes[take.scene].append(index)
    priority = {}
    for members in scenes.values():
        votes = sum(takes[index].length for index in members)
        for seat, index in enumerate(_best_first(takes, members)):
            priority[index] = (seat == 0, takes[index].appeal * votes / (2 * seat + 1))
    return sorted(priority, key=priority.__getitem__, reverse=True)


def _best_first(takes: Sequence[Take], members: list[int]) -> list[int]:
    """Long, lively takes first; a camera set-up counts for less each time that it returns."""
    worth = {index: takes[index].length * takes[index].appeal for index in members}
    discounts: dict[int, float] = defaultdict(lambda: 1.0)
    for index in sorted(members, key=worth.__getitem__, reverse=True):
        if (setup := takes[index].setup) is not None:
            worth[index] *= discounts[setup]
            discounts[setup] *= _REPEATED_SETUP
    return sorted(members, key=worth.__getitem__, reverse=True)


def _share_evenly(total: int, limits: Integers) -> Integers:
    """Equal shares of `total`; what a short take cannot use goes to the longer ones."""
    shares = np.zeros_like(limits)
    for served, index in enumerate(np.argsort(limits, kind="stable")):
        shares[index] = min(limits[index], total // (len(limits) - served))
        total -= int(shares[index])
    return shares
