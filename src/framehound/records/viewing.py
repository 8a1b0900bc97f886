"""What it takes to show a file: in a list, and in a player."""

from dataclasses import dataclass

from framehound.records.analysis import ContentKind
from framehound.records.errors import FramehoundError
from framehound.records.segments import SegmentKind


class UnknownIdError(FramehoundError):
    """An id that names nothing, or nothing any more."""


@dataclass(frozen=True)
class Cover:
    """A file in a list. The thumbnail at `frame` stands for it."""

    path: str
    content: str
    kind: ContentKind
    frames: int
    duration: float | None
    shots: int
    frame: int
    offline: bool


@dataclass(frozen=True)
class Moment:
    """One frame, by each of its three names."""

    frame: int
    time: float
    timecode: str


@dataclass(frozen=True)
class Note:
    """A title, a camera, a subtitle or the like. With times, it belongs to that range."""

    field: str
    text: str
    start: float | None
    end: float | None


@dataclass(frozen=True)
class Panel:
    """A shot or a transition as a storyboard shows it. The end is exclusive."""

    kind: SegmentKind
    start_frame: int
    end_frame: int
    key_frame: int
    scene: int


@dataclass(frozen=True)
class Playback:
    """How a browser can play a video. `times` holds each frame's start, and then the end.

    `media_type` is that of the file itself, or None if only a preview will play.
    """

    rate: float
    times: list[float]
    media_type: str | None
    preview_type: str


@dataclass(frozen=True)
class Details:
    """A video or a picture. `offline` is the drive or folder to plug in, if it is out of reach.

    `readable` is false then, and also if the file has changed since it was indexed.
    """

    path: str
    content: str
    kind: ContentKind
    size: int
    width: int
    height: int
    frames: int
    duration: float | None
    offline: str | None
    readable: bool
    copies: list[str]
    notes: list[Note]
    segments: list[Panel]
    playback: Playback | None
