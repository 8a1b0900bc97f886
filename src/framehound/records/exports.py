"""The export formats, and the choices that each offers."""

import math
from dataclasses import dataclass, fields
from fractions import Fraction
from pathlib import Path
from typing import Literal, Protocol, TypedDict

from framehound.records.errors import UsageError
from framehound.records.matches import Answer, Match

Aggregation = Literal["average", "median", "intersection"]


class Selection(Protocol):
    """A range of a video in seconds, or with no times a whole file. Hits are such."""

    @property
    def path(self) -> str: ...
    @property
    def start(self) -> float | None: ...
    @property
    def end(self) -> float | None: ...


Result = Answer | Match | Selection


@dataclass(frozen=True)
class ExportReport:
    """The files that were written, and what their reader should know about them."""

    files: list[str]
    notes: list[str]


class ExportChoices(TypedDict, total=False):
    """`handles` counts frames, `length` seconds, and `size` pixels along the longer side."""

    handles: int
    whole_shots: bool
    rate: str | float | Fraction | None
    length: float | None
    size: int | None
    codec: str | None
    aggregation: Aggregation
    coefficients: int
    discard: int


@dataclass(frozen=True)
class ExportOptions:
    """`ExportChoices`, checked and with their defaults."""

    handles: int = 0
    whole_shots: bool = False
    rate: str | float | Fraction | None = None
    length: float | None = None
    size: int | None = None
    codec: str | None = None
    aggregation: Aggregation = "average"
    coefficients: int = 256
    discard: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.handles, int) or self.handles < 0:
            raise UsageError("--handles must be a whole number of frames, 0 or more")
        if self.length is not None and not 0 < self.length < math.inf:
            raise UsageError("--length must be a positive number of seconds")
        if self.size is not None and not 64 <= self.size <= 8192:
            raise UsageError("--size must be from 64 to 8192 pixels")


@dataclass(frozen=True)
class Format:
    """`suffixes` identify the format when it is not named. Without any, it writes a folder."""

    name: str
    suffixes: tuple[str, ...]
    options: tuple[str, ...] = ()
    codecs: tuple[str, ...] = ()

    def check(self, options: ExportOptions, output: Path) -> None:
        """Refuse an option that would be ignored, and a video file of an unknown kind."""
        if self.suffixes == VIDEO_SUFFIXES and output.suffix.lower() not in self.suffixes:
            raise UsageError(f"a video's name must end in one of: {', '.join(self.suffixes)}")
        for field in fields(options):
            offered = field.name in (*self.options, "whole_shots")
            if not offered and getattr(options, field.name) != field.default:
                raise UsageError(f"--{field.name} does not apply to the format {self.name}")
        if options.codec not in (None, *self.codecs):
            raise UsageError(f"--codec for {self.name} is one of: {', '.join(self.codecs)}")


EDIT_LISTS = ("edl", "otio", "fcpxml")
PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
VIDEO_SUFFIXES = (".mp4", ".m4v", ".mov", ".mkv")

FORMATS = {
    format.name: format
    for format in [
        Format("csv", (".csv",), ("handles", "rate")),
        Format("edl", (".edl",), ("handles", "rate")),
        Format("otio", (".otio",), ("handles", "rate")),
        Format("fcpxml", (".fcpxml",), ("handles", "rate")),
        Format("vtt", (".vtt",)),
        Format("mpeg7", (".xml", ".mp7"), ("aggregation", "coefficients", "discard", "size")),
        Format("storyboard", (".html", ".htm", *PICTURE_SUFFIXES), ("size",)),
        Format("summary", VIDEO_SUFFIXES, ("handles", "rate", "length", "size")),
        Format("keyframes", (), ("size", "codec"), ("jpeg", "png")),
        Format("clips", (), ("handles", "codec"), ("h264", "prores")),
    ]
}


def choose_format(name: str | None, output: Path) -> Format:
    """The format of that name, or else the one that the output's suffix implies."""
    if name is None:
        implied = (each for each in FORMATS.values() if output.suffix.lower() in each.suffixes)
        problem = f"cannot tell the format from the name {output.name}"
    else:
        implied = (each for each in FORMATS.values() if each.name == name.lower())
        problem = f"there is no format {name}"
    if (format := next(implied, None)) is None:
        raise UsageError(f"{problem}; --format is one of: {', '.join(FORMATS)}")
    return format
