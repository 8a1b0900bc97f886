"""The answers of `locate`, `trace` and `duplicates`."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["same", "similar"]


@dataclass(frozen=True)
class Match:
    """One place where a still occurs, or a look-alike.

    `region` is the part of the source that the still shows: left, top, right and bottom, as
    shares of its width and height. `first_frame` to `last_frame` fit the still equally well.
    `rotation` is how many degrees the still was turned clockwise. `offline` names the drive or
    folder to plug in when the file is out of reach.
    """

    path: str
    content: str
    frame: int | None
    time: float | None
    timecode: str | None
    page: int | None
    score: float
    verdict: Verdict
    mirrored: bool = False
    rotation: int = 0
    region: tuple[float, float, float, float] = (0.0, 0.0, 1.0, 1.0)
    first_frame: int | None = None
    last_frame: int | None = None
    offline: str | None = None


@dataclass(frozen=True)
class Candidate:
    """A segment that the paper's intersection rule keeps. The smallest coefficient is best."""

    path: str
    start: float | None
    end: float | None
    start_frame: int | None
    end_frame: int | None
    page: int | None
    coefficient: float


@dataclass(frozen=True)
class Answer:
    """Where a still is from. `note` explains a miss; `error` is set for an unreadable still.

    `candidates` are listed on request: the segments that the paper's exact rule keeps.
    """

    query: str | None
    found: bool
    matches: list[Match]
    note: str | None = None
    error: str | None = None
    candidates: list[Candidate] | None = None


@dataclass(frozen=True)
class Occurrence:
    """A range of a video, or a whole picture."""

    path: str
    content: str
    start: float | None
    end: float | None
    page: int | None = None
    offline: str | None = None


@dataclass(frozen=True)
class TracedStretch:
    """A stretch of a clip, and the source that it was cut from.

    `speed` is source seconds per clip second. `uncertainty` is how many seconds the in point
    could move and fit as well, as in a locked-off shot. `others` hold the same footage.
    """

    query: str
    query_start: float
    query_end: float
    query_start_frame: int
    query_end_frame: int
    query_duration: float
    path: str
    content: str
    start: float
    end: float
    start_frame: int
    end_frame: int
    timecode: str
    speed: float
    backward: bool
    mirrored: bool
    score: float
    uncertainty: float
    others: list[Occurrence]
    offline: str | None = None


@dataclass(frozen=True)
class DuplicateGroup:
    """Occurrences of the same footage, the best copy first. `overlap` is in seconds."""

    items: list[Occurrence]
    overlap: float | None
