"""The pictures that show what a segment is about."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from framehound.descriptors.descriptor import Descriptor
from framehound.indexing.key_pictures import framed, reels
from framehound.media.timing import time_of
from framehound.records.arrays import Pixels
from framehound.records.timeline import Timeline
from framehound.store.catalog import segment_rows
from framehound.store.database import Store

_SHORTEST_PART_SECONDS = 4.0
_MOST_PARTS = 200

Range = tuple[float, float]


class View(NamedTuple):
    """A picture that stands for a segment, or for the `part` of it in seconds."""

    content: int
    segment: int
    rgb: Pixels
    part: Range | None


def views_of(store: Store, segments: Sequence[int], descriptor: Descriptor) -> Iterator[list[View]]:
    """For each of `segments`, the view of its key frame and then those of its parts."""
    for reel in reels(store, segments):
        rows = segment_rows(store, [key.segment for key in reel.key_frames])
        parts = {
            segment: _parts(row, reel.timeline) if reel.path and reel.timeline else {}
            for segment, row in rows.items()
        }
        frames = {key: sorted({key.frame, *parts[key.segment]}) for key in reel.key_frames}
        wanted = [key._replace(frame=frame) for key in frames for frame in frames[key]]
        pictures = reel._replace(key_frames=wanted).pictures(descriptor.longest)
        for key in frames:
            shown = {frame: framed(next(pictures), descriptor) for frame in frames[key]}
            yield [
                View(rows[key.segment]["content"], key.segment, shown[frame], part)
                for frame, part in [(key.frame, None), *parts[key.segment].items()]
            ]


def _parts(shot: sqlite3.Row, timeline: Timeline) -> dict[int, Range]:
    """If a long shot changes: key frames some seconds apart, and the range nearest to each."""
    start, end = shot["start_time"], shot["end_time"]
    spacing = max(_SHORTEST_PART_SECONDS, (end - start) / _MOST_PARTS)
    times: dict[int, float] = {}
    for frame in [shot["key_frame"], *json.loads(shot["key_frames"])]:
        time = time_of(timeline, frame)
        if all(abs(time - other) >= spacing for other in times.values()):
            times[frame] = time
    if len(frames := sorted(times)) == 1:
        return {}
    between = (time_of(timeline, (first + second) // 2) for first, second in pairwise(frames))
    return dict(zip(frames, pairwise([start, *between, end]), strict=True))
