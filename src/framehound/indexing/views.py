"""The pictures that show what a segment is about."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from framehound.media.pictures import decode_thumbnail, read_picture
from framehound.media.seeking import FrameSource
from framehound.media.timing import time_of
from framehound.pixels.bars import content_box
from framehound.records.arrays import Pixels
from framehound.records.errors import FramehoundError
from framehound.records.timeline import Timeline
from framehound.store.contents import timeline_of
from framehound.store.database import Store
from framehound.store.files import readable_path
from framehound.store.meanings import Waiting, thumbnail_of

_SHORTEST_PART_SECONDS = 4.0
_MOST_PARTS = 200

Range = tuple[float, float]


class View(NamedTuple):
    """A picture without its black bars. It stands for a segment, or for the `part` in seconds."""

    segment: int
    rgb: Pixels
    part: Range | None = None


def views_of(store: Store, segments: list[Waiting], longest: int) -> Iterator[list[View]]:
    """The views of each of one content's `segments`. Thumbnails stand in for a missing file."""
    done = 0
    with suppress(FramehoundError):
        for views in _decoded(store, segments, longest):
            yield views
            done += 1
    for waiting in segments[done:]:
        yield [
            View(waiting.segment, _trimmed(decode_thumbnail(thumbnail_of(store, waiting.segment))))
        ]


def _decoded(store: Store, segments: list[Waiting], longest: int) -> Iterator[list[View]]:
    content = segments[0].content
    if not (path := readable_path(store, content)):
        return
    if segments[0].start is None:
        for page in segments:
            yield [View(page.segment, _trimmed(read_picture(path, longest, page.key_frame).rgb))]
        return
    timeline = timeline_of(store, content)
    with FrameSource(path, timeline) as source:
        for shot in segments:
            parts = _parts(shot, timeline)
            frames = sorted({shot.key_frame, *parts})
            pictures = {frame: _trimmed(source.frame(frame).rgb(longest)) for frame in frames}
            others = (View(shot.segment, pictures[frame], part) for frame, part in parts.items())
            yield [View(shot.segment, pictures[shot.key_frame]), *others]


def _parts(shot: Waiting, timeline: Timeline) -> dict[int, Range]:
    """If a long shot changes: key frames some seconds apart, and the range nearest to each."""
    assert shot.start is not None and shot.end is not None
    spacing = max(_SHORTEST_PART_SECONDS, (shot.end - shot.start) / _MOST_PARTS)
    times = {shot.key_frame: time_of(timeline, shot.key_frame)}
    for frame in shot.key_frames:
        time = time_of(timeline, frame)
        if all(abs(time - other) >= spacing for other in times.values()):
            times[frame] = time
    if len(frames := sorted(times)) == 1:
        return {}
    between = (time_of(timeline, (first + second) // 2) for first, second in pairwise(frames))
    return dict(zip(frames, pairwise([shot.start, *between, shot.end]), strict=True))


def _trimmed(rgb: Pixels) -> Pixels:
    left, top, right, bottom = content_box(rgb)
    return rgb[top:bottom, left:right]
