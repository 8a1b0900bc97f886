"""The one form from which every format is written: ranges of sources, laid on a timeline."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from framehound.export.sources import Numbering, Source, reel_names
from framehound.media.timing import time_of, timecode_of
from framehound.records.analysis import DescribedSegment
from framehound.records.spreadsheets import Cell

# The segments of whole files; results, end to end; or the sources of a traced edit, in place.
Purpose = Literal["segments", "selects", "conform"]


@dataclass(frozen=True)
class Cut:
    """The `frames` of a source; a picture's one frame is its page.

    `played` is the same range in the source's timecode counts, and `record` is its place in the
    list's. `facts` are what the segment or the result had to say, such as its scene or its score.
    A negative `speed` plays the range backward.
    """

    source: Source
    frames: range
    played: range
    record: range
    key_frames: tuple[int, ...]
    label: str
    facts: Mapping[str, Cell] = field(default_factory=dict)
    speed: float = 1.0
    mirrored: bool = False

    @cached_property
    def key_frame(self) -> int:
        """The one frame to show: its segment's main key frame, if the cut has that."""
        main = self.segment.key_frame
        return main if main in self.frames else self.key_frames[len(self.key_frames) // 2]

    @cached_property
    def segment(self) -> DescribedSegment:
        """The longest of the segments that the key frames are from."""
        keyed = range(self.key_frames[0], self.key_frames[-1] + 1)
        return max(self.source.segments_in(keyed), key=lambda s: s.end_frame - s.start_frame)

    @property
    def seconds(self) -> tuple[float, float] | None:
        """Start and end, from the source's first frame. A picture has neither."""
        timeline = self.source.timeline
        if timeline is None:
            return None
        return time_of(timeline, self.frames.start), time_of(timeline, self.frames.stop)

    def timecode(self, frame: int) -> str | None:
        timeline = self.source.timeline
        return None if timeline is None else timecode_of(timeline, frame)


@dataclass(frozen=True)
class Gap:
    """A stretch of an edit with no known source. A still that was not found takes no time."""

    record: range
    facts: Mapping[str, Cell] = field(default_factory=dict)


@dataclass(frozen=True)
class CutList:
    """Cuts and gaps, whose `record` ranges follow each other from the `numbering`'s origin."""

    title: str
    purpose: Purpose
    numbering: Numbering
    width: int
    height: int
    items: list[Cut | Gap]

    @cached_property
    def cuts(self) -> list[Cut]:
        return [item for item in self.items if isinstance(item, Cut)]

    @cached_property
    def timed_items(self) -> list[Cut | Gap]:
        return [item for item in self.items if item.record]

    @cached_property
    def sources(self) -> list[Source]:
        return list(dict.fromkeys(cut.source for cut in self.cuts))

    @cached_property
    def reels(self) -> dict[Source, str]:
        return reel_names(self.sources)

    @cached_property
    def scene_openers(self) -> dict[int, str]:
        """Each scene's name, by the record count at which it begins."""
        if self.purpose != "segments":
            return {}
        firsts = {
            (cut.source, cut.segment.scene): cut.record.start
            for cut in reversed(self.cuts)
            if cut.source.timeline is not None
        }
        return {start: f"Scene {scene}" for (_, scene), start in firsts.items()}

    @property
    def length(self) -> int:
        return sum(len(item.record) for item in self.items)
