"""Picking the best of many scores. A slot is a position among the segments that were scored."""

import numpy as np

from framehound.records.arrays import Floats, Integers


def best_slots(scores: Floats, count: int) -> Integers:
    """The slots of the `count` highest scores above -inf, best first, and in order where equal."""
    stride = max(1, len(scores) // (16 * count))
    sample = scores[::stride]
    # The count-th best of a sample is no better than that of all, so nothing is lost below it.
    floor = np.partition(sample, -count)[-count] if count < len(sample) else -np.inf
    slots = np.flatnonzero(scores >= floor if floor > -np.inf else scores > floor)
    if len(slots) > 2 * count:
        slots = slots[scores[slots] >= np.partition(scores[slots], -count)[-count]]
    return slots[np.argsort(-scores[slots], kind="stable")[:count]]
