"""The results of `search`."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Region(NamedTuple):
    """A rectangle, in shares of a picture's width and height."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Swatch:
    """A color, such as "#1040a0", and the share of a picture that it covers."""

    color: str
    share: float


@dataclass(frozen=True)
class Hit:
    """A shot, a transition or a picture. Times and frames are None for a picture.

    `score` runs from 0 to 1, and `parts` says how much of it each family or kind of evidence gave.
    `reasons` quotes the words that matched; if they belong to a moment, `start` and `end` are that
    moment's. `region` is where an example's region lies in the key frame. `copies` are other paths
    of the same file, and `offline` is the drive or folder to plug in when it is out of reach.
    """

    rank: int
    path: str
    start: float | None
    end: float | None
    score: float
    kind: str
    content: str
    segment: int
    start_frame: int | None
    end_frame: int | None
    key_frame: int | None
    page: int | None = None
    offline: str | None = None
    parts: dict[str, float] = field(default_factory=dict)
    reasons: tuple[str, ...] = ()
    region: Region | None = None
    palette: tuple[Swatch, ...] = ()
    copies: tuple[str, ...] = ()
