"""Group neighboring shots into scenes, and find the camera set-ups that recur."""

from collections.abc import Sequence

from framehound.records.arrays import Floats, Pixels
from framehound.records.segments import Span


def group_scenes(
    spans: Sequence[Span], averages: Floats, key_grids: Pixels, rate: float
) -> tuple[list[int], list[int | None]]:
    """Return each span's scene, counted from 1, and its recurring set-up or None."""
    return list(range(1, len(spans) + 1)), [None] * len(spans)
