"""The files that an export points to, and how an editor counts their frames."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from framehound.export.text import one_line
from framehound.media.timecode import format_timecode, is_drop_frame, parse_timecode
from framehound.media.timing import timecode_count
from framehound.media.traits import STEREO, Traits, read_traits
from framehound.records.analysis import DescribedSegment
from framehound.records.timeline import Timeline

_REEL_LENGTH = 8
_RESERVED_REELS = {"AX", "BARS", "BL", "BLACK", "BLK"}


@dataclass(frozen=True)
class Numbering:
    """A way to label frames with timecodes. `origin` is the count of the first frame."""

    rate: Fraction
    drop_frame: bool = False
    origin: int = 0

    @classmethod
    def starting_at(cls, timecode: str, rate: Fraction, drop_frame: bool) -> "Numbering":
        return cls(rate, drop_frame, parse_timecode(timecode, rate, drop_frame))

    def timecode(self, count: int) -> str:
        return format_timecode(count, self.rate, self.drop_frame)

    def frames_in(self, seconds: float | Fraction) -> int:
        return round(seconds * self.rate)


@dataclass(frozen=True, eq=False)
class Source:
    """A video, or a picture, which has no timeline and one segment for each page."""

    path: str
    width: int
    height: int
    timeline: Timeline | None
    segments: list[DescribedSegment]

    @cached_property
    def name(self) -> str:
        return one_line(Path(self.path).name)

    @cached_property
    def url(self) -> str:
        return Path(self.path).as_uri()

    @cached_property
    def online(self) -> bool:
        return os.access(self.path, os.R_OK)

    @cached_property
    def traits(self) -> Traits:
        """A video that is out of reach is taken to have stereo sound, as most do."""
        if self.timeline is None:
            return Traits()
        return read_traits(self.path) if self.online else Traits(sound=STEREO)

    @cached_property
    def numbering(self) -> Numbering | None:
        if self.timeline is None:
            return None
        drop_frame = is_drop_frame(self.timeline.start_timecode)
        return Numbering(self.timeline.rate, drop_frame, timecode_count(self.timeline, 0))

    def counts(self, frames: range) -> range:
        """Where an editor finds `frames`. It lays a variable-rate video out at the nominal rate."""
        if self.timeline is None:
            return frames
        start, end = (timecode_count(self.timeline, n) for n in (frames.start, frames.stop))
        return range(start, max(end, start + 1))

    @cached_property
    def extent(self) -> range:
        """The `counts` of the whole file."""
        return self.counts(range(self.segments[-1].end_frame))

    def segments_in(self, frames: range) -> list[DescribedSegment]:
        first, last = (
            bisect_right(self.segments, frame, key=lambda segment: segment.start_frame)
            for frame in (frames[0], frames[-1])
        )
        return self.segments[first - 1 : last]


def reel_names(sources: Iterable[Source]) -> dict[Source, str]:
    """A different name of up to 8 letters and digits for each source, as CMX 3600 requires."""
    reels: dict[Source, str] = {}
    taken = set(_RESERVED_REELS)
    for source in sources:
        wanted = source.traits.reel or Path(source.path).stem
        reel = stem = re.sub(r"[^A-Z0-9_]", "", wanted.upper())[:_REEL_LENGTH] or "REEL"
        number = 1
        while reel in taken:
            number += 1
            reel = f"{stem[: _REEL_LENGTH - len(str(number)) - 1]}_{number}"
        reels[source] = reel
        taken.add(reel)
    return reels
