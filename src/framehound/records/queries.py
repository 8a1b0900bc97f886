"""What a search asks for, as checked values."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

from framehound.records.errors import UsageError
from framehound.records.facts import FactFilter
from framehound.records.hits import Hit, Region
from framehound.records.scope import PathLike, Scope

if TYPE_CHECKING:
    from PIL.Image import Image

    from framehound.records.arrays import Pixels

PictureSource: TypeAlias = "PathLike | Image | Pixels"
ExampleLike: TypeAlias = "PictureSource | Hit | Example"
Examples: TypeAlias = "ExampleLike | Iterable[ExampleLike]"
Weights: TypeAlias = str | Iterable[str] | Mapping[str, float]
RegionLike: TypeAlias = str | Sequence[float]

# What each word that `kind` takes stands for, in kinds of segment.
KINDS = {
    "picture": ("picture",),
    "video": ("shot", "dissolve", "fade", "wipe"),
    "shot": ("shot",),
    "transition": ("dissolve", "fade", "wipe"),
    "dissolve": ("dissolve",),
    "fade": ("fade",),
    "wipe": ("wipe",),
}


@dataclass(frozen=True, eq=False)
class Example:
    """Something to search like: a file, folder, PIL image or array, or else an indexed `segment`.

    `time` picks a video's frame, in seconds or as a timecode; `page` a TIFF's page, from 0; and
    `region` a rectangle of the picture.
    """

    source: "PictureSource | None" = None
    time: float | str | None = None
    region: RegionLike | None = None
    page: int | None = None
    segment: int | None = None

    def __post_init__(self) -> None:
        if (self.source is None) == (self.segment is None):
            raise UsageError("an example needs either a source or a segment")
        if self.region is not None:
            region_of(self.region)

    @classmethod
    def of(cls, example: ExampleLike) -> "Example":
        """Read FILE@TIME, unless a file has that very name. A hit stands for its segment."""
        if isinstance(example, Example):
            return example
        if isinstance(example, Hit):
            return cls(segment=example.segment)
        if isinstance(example, str | os.PathLike) and not os.path.lexists(example):
            path, _, time = os.fspath(example).rpartition("@")
            if path and (os.path.lexists(path) or not time.strip("0123456789:;.")):
                return cls(path, time)
        return cls(example)


@dataclass(frozen=True)
class Filters:
    """Conditions on where a segment's file lies, on its kind, and on its length in seconds."""

    scope: Scope = field(default_factory=Scope)
    kinds: frozenset[str] = frozenset()
    min_duration: float | None = None
    max_duration: float | None = None

    def __post_init__(self) -> None:
        shortest, longest = self.min_duration or 0, self.max_duration
        if not 0 <= shortest <= (math.inf if longest is None else longest):
            raise UsageError("durations are seconds from 0 up, the minimum at most the maximum")


@dataclass(frozen=True, eq=False)
class Query:
    """Everything that decides the ranking. `Library.search` explains each field."""

    words: str | None = None
    like: tuple[Example, ...] = ()
    unlike: tuple[Example, ...] = ()
    by: Mapping[str, float] = field(default_factory=dict)
    distance: str | None = None
    colors: str | Mapping[str, float | None] | None = None
    sketch: "PictureSource | None" = None
    where: str | None = None
    filters: Filters = Filters()
    facts: FactFilter = field(default_factory=FactFilter)
    groups: int | None = None
    group_histogram: str | None = None
    exact: bool = False
    repeats: bool = False

    def __post_init__(self) -> None:
        asked = [self.words, self.like, self.unlike, self.colors, self.where, self.facts]
        if not any(asked) and self.sketch is None and self.filters == Filters():
            raise UsageError("nothing to search for: give words, an example, colors or a filter")
        if not self.like and (self.groups is not None or self.distance):
            raise UsageError("a distance or groups need an example to search like")
        if self.group_histogram and self.groups is None:
            raise UsageError("a group histogram is for a search through groups: say how many")


def examples_of(examples: Examples) -> tuple[Example, ...]:
    """One example or several. An array is one picture, not a list of rows."""
    is_one = isinstance(examples, str) or hasattr(examples, "__array_interface__")
    if is_one or not isinstance(examples, Iterable):
        return (Example.of(examples),)  # type: ignore[arg-type]
    return tuple(map(Example.of, examples))


def weights_of(by: Weights | None) -> dict[str, float]:
    """Read "color=2,texture", a list of such texts, or a mapping. A weight is 1 unless given."""
    if isinstance(by, Mapping):
        pairs = [(name, str(weight)) for name, weight in by.items()]
    else:
        pairs = [(*item.split("=", 1), "1")[:2] for item in _items(by or ())]  # type: ignore[misc]
    weights = {name.strip().lower(): _weight(name, text) for name, text in pairs}
    if weights and not any(weights.values()):
        raise UsageError("at least one weight must be above 0")
    return {name: weight for name, weight in weights.items() if weight}


def kinds_of(kinds: str | Iterable[str] | None) -> frozenset[str]:
    """The kinds of segment that words such as "picture" or "shot,fade" stand for."""
    words = [word.lower().replace("photo", "picture") for word in _items(kinds or ())]
    if unknown := [word for word in words if word not in KINDS]:
        raise UsageError(f"unknown kind {unknown[0]!r}; choose from {', '.join(KINDS)}")
    return frozenset(kind for word in words for kind in KINDS[word])


def region_of(region: RegionLike) -> Region:
    """Read four shares, or a text such as "0.2,0.1,0.6,0.9" or "20%,10%,60%,90%"."""
    problem = UsageError(
        f"{region!r} is not a region: give left, top, right and bottom as shares of the width "
        "and height, such as 0.2,0.1,0.6,0.9"
    )
    try:
        box = Region(*map(share_of, region.split(",") if isinstance(region, str) else region))
    except (TypeError, ValueError):
        raise problem from None
    if not (0 <= box.left < box.right <= 1 and 0 <= box.top < box.bottom <= 1):
        raise problem
    return box


def share_of(value: str | float) -> float:
    """A number, or a text such as "0.3" or "30%"."""
    text = str(value).strip()
    return float(text[:-1]) / 100 if text.endswith("%") else float(text)


def _items(texts: str | Iterable[str]) -> list[str]:
    joined = texts if isinstance(texts, str) else ",".join(texts)
    return [item.strip() for item in joined.split(",") if item.strip()]


def _weight(name: str, text: str) -> float:
    try:
        weight = float(text)
    except ValueError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        raise UsageError(f"the weight of {name} must be a number from 0 up, not {text!r}")
    return weight
