"""A set of segments, and where each stands in the arrays that belong to the set."""

from functools import cached_property

import numpy as np

from framehound.records.arrays import Integers, Mask


class Selection:
    """Segment ids without repeats. A segment's position among them is its slot."""

    def __init__(self, segments: Integers) -> None:
        self.segments = segments

    def __len__(self) -> int:
        return len(self.segments)

    def __getitem__(self, slots: Integers | Mask) -> "Selection":
        return Selection(self.segments[slots])

    def slots(self, segments: Integers) -> Integers:
        """The slot of each of `segments`, or -1 for those that are not selected."""
        return self._slot_of.take(segments, mode="clip")

    @cached_property
    def _slot_of(self) -> Integers:
        slot_of = np.full(self.segments.max(initial=0) + 2, -1, np.int64)
        slot_of[self.segments] = np.arange(len(self))
        return slot_of


def best_slots(scores: np.typing.NDArray[np.floating], count: int) -> Integers:
    """The slots of the `count` highest scores above -inf, best first, and in order where equal."""
    stride = max(1, len(scores) // (16 * count))
    sample = scores[::stride]
    # The count-th best of a sample is no better than that of all, so nothing is lost below it.
    floor = np.partition(sample, -count)[-count] if count < len(sample) else -np.inf
    slots = np.flatnonzero(scores >= floor if floor > -np.inf else scores > floor)
    if len(slots) > 2 * count:
        slots = slots[scores[slots] >= np.partition(scores[slots], -count)[-count]]
    return slots[np.argsort(-scores[slots], kind="stable")[:count]]
