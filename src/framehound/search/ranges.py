"""From a content and a time range, which is how words and tags are stored, to segments."""

from bisect import bisect_right
from collections.abc import Sequence

from framehound.store.shot_times import ShotTime


def shot_at(shots: Sequence[ShotTime], seconds: float) -> ShotTime | None:
    """The one of a video's `shots` that shows at `seconds`."""
    shot = shots[max(bisect_right(shots, seconds, key=lambda shot: shot.start) - 1, 0)]
    return shot if seconds < shot.end else None


def shots_in(shots: Sequence[ShotTime], start: float | None, end: float | None) -> list[ShotTime]:
    """The shots that a range is about: all if there is none, and never one that it only grazes.

    So a tag stays with its shot when a later analysis moves the cut by a few frames.
    """
    if start is None or end is None:
        return list(shots)
    overlaps = {shot: min(shot.end, end) - max(shot.start, start) for shot in shots}
    most = max(overlaps.values())
    return [
        shot
        for shot, overlap in overlaps.items()
        if overlap > 0 and (overlap == most or overlap >= min(1.0, (shot.end - shot.start) / 2))
    ]
