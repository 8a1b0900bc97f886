"""The parts that a video is split into."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

SegmentKind = Literal["shot", "dissolve", "fade", "wipe"]


class Span(NamedTuple):
    """A run of frames of one kind. The end is exclusive."""

    kind: SegmentKind
    start_frame: int
    end_frame: int


@dataclass(frozen=True)
class Segment:
    """A shot or a gradual transition of a video.

    `key_frame` has the least histogram error against the segment's other frames. `key_frames`
    adds one more wherever the content changes. Segments of one camera set-up share a `setup`.
    """

    kind: SegmentKind
    start_frame: int
    end_frame: int
    start: float
    end: float
    key_frame: int
    key_frames: tuple[int, ...]
    scene: int
    setup: int | None
