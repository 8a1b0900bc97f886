"""What the analysis of one file yields, encoded as the store keeps it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from framehound.records.descriptions import Description

ContentKind = Literal["video", "picture"]


class Anchor(NamedTuple):
    """The keypoints of a page, or of a frame at which the picture had changed."""

    frame: int
    keypoints: bytes


class MiniatureRun(NamedTuple):
    """Tiny gray copies of the frames from `start_frame` on."""

    start_frame: int
    miniatures: bytes


@dataclass(frozen=True)
class DescribedSegment:
    """A shot, a transition or a page. A page has its number as its frame, and no times."""

    kind: str
    start_frame: int
    end_frame: int
    start: float | None
    end: float | None
    key_frame: int
    key_frames: tuple[int, ...]
    scene: int
    setup: int | None
    thumbnail: bytes
    descriptions: list[Description]


@dataclass(frozen=True)
class Analysis:
    """All measurements of one content. `damage` says why only a part could be decoded."""

    kind: ContentKind
    width: int
    height: int
    frames: int
    segments: list[DescribedSegment]
    anchors: list[Anchor]
    miniatures: list[MiniatureRun]
    duration: float | None = None
    timeline: bytes | None = None
    damage: str | None = None
