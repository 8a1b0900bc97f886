"""Files, their contents, and the state of a library."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from framehound.records.analysis import ContentKind

FileState = Literal["online", "offline", "deleted"]


class Sighting(NamedTuple):
    """A file as a walk saw it. It counts as unchanged while size and time stay the same.

    No program can set `changed_ns` back, so it gives away a replacement that kept both.
    """

    path: str
    size: int
    modified_ns: int
    changed_ns: int = 0


class Place(NamedTuple):
    """A path of a content. `offline` is the drive or folder to plug in, if it is out of reach."""

    path: str
    offline: str | None


@dataclass(frozen=True)
class Content:
    """What one or more files hold. A picture's `frames` count its pages."""

    id: int
    key: str
    kind: ContentKind
    size: int
    width: int
    height: int
    frames: int
    duration: float | None


@dataclass(frozen=True)
class IndexedFile:
    """A video or a picture in the library. `content` is the same for identical files."""

    path: str
    content: str
    kind: ContentKind
    size: int
    width: int
    height: int
    frames: int
    duration: float | None
    offline: bool


@dataclass(frozen=True)
class Problem:
    """A file that could not be read, or not to its end."""

    path: str
    reason: str


@dataclass(frozen=True)
class Status:
    """What a library holds. Counts go by path, and include offline files."""

    library: str
    roots: list[str]
    excluded: list[str]
    videos: int
    pictures: int
    shots: int
    frames: int
    duration: float
    offline: int
    problems: list[Problem]


@dataclass(frozen=True)
class CheckReport:
    """What `check` found among so many `contents`. The next `index` analyzes faulty ones again."""

    ok: bool
    contents: int
    faults: list[Problem]


@dataclass
class IndexReport:
    """What one run of `index` did. `recognized` files were moved or copied, and not decoded."""

    problems: list[Problem]
    analyzed: int = 0
    recognized: int = 0
    unchanged: int = 0
    deleted: int = 0
    offline: int = 0
