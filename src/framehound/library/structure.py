"""A video's shots, transitions and scenes."""

from dataclasses import fields
from typing import TYPE_CHECKING, NamedTuple

from framehound.library.core import Core
from framehound.records.analysis import DescribedSegment
from framehound.records.errors import FramehoundError
from framehound.records.scope import PathLike, absolute
from framehound.records.segments import Segment
from framehound.store.contents import content_at, segments_of, timeline_of

if TYPE_CHECKING:
    from framehound.records.timeline import Timeline


class VideoStructure(NamedTuple):
    """A video's size, timeline and segments, with one WebP thumbnail for each segment."""

    width: int
    height: int
    timeline: "Timeline"
    segments: list[Segment]
    thumbnails: list[bytes]


class Structure(Core):
    def shots(self, video: PathLike) -> list[Segment]:
        """The segments that cover a video. One that is not indexed is analyzed, and not added."""
        return self._structure(video).segments

    def _structure(self, video: PathLike) -> VideoStructure:
        from framehound.indexing.alone import analyze_alone
        from framehound.records.timeline import Timeline

        path = absolute(video)
        known = content_at(self._store, path)
        if known and known.kind == "video":
            timeline = timeline_of(self._store, known.id)
            return _structure(
                known.width, known.height, timeline, segments_of(self._store, known.id)
            )
        analysis = analyze_alone(path)
        if analysis.timeline is None:
            raise FramehoundError(f"{path} is a picture, and only a video has shots")
        timeline = Timeline.from_bytes(analysis.timeline)
        return _structure(analysis.width, analysis.height, timeline, analysis.segments)


def _structure(
    width: int, height: int, timeline: "Timeline", described: list[DescribedSegment]
) -> VideoStructure:
    segments = [
        Segment(*(getattr(segment, field.name) for field in fields(Segment)))
        for segment in described
    ]
    return VideoStructure(width, height, timeline, segments, [s.thumbnail for s in described])
