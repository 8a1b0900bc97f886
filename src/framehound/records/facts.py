"""Filters on when, where, with what and by whom a picture was taken."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from framehound.records.errors import UsageError
from framehound.records.scope import PathLike, absolute
from framehound.records.words import Coordinates

DEFAULT_RADIUS_KM = 5.0

Period = str | int | date

_PERIOD = re.compile(r"(\d{4})(?:[-/.:](\d\d?)(?:[-/.:](\d\d?))?)?")
_COORDINATES = re.compile(r"([-+]?\d+(?:\.\d*)?)\s*[,\s]\s*([-+]?\d+(?:\.\d*)?)")


@dataclass(frozen=True)
class FactFilter:
    """Conditions that must all hold. It is false when there are none.

    `since` and `until` are ISO dates or times, and `until` is exclusive. `near` is a place or
    the path of a file that was taken there, and `radius` is in kilometers.
    """

    since: str | None = None
    until: str | None = None
    camera: str | None = None
    creator: str | None = None
    near: Coordinates | str | None = None
    radius: float = DEFAULT_RADIUS_KM
    tags: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        *,
        taken: Period | None = None,
        after: Period | None = None,
        before: Period | None = None,
        camera: str | None = None,
        creator: str | None = None,
        near: tuple[float, float] | PathLike | None = None,
        radius: float | None = None,
        tag: str | Iterable[str] = (),
    ) -> "FactFilter":
        """The filter that a user typed. `after` includes its date, and `before` does not."""
        if radius is not None and (near is None or not radius > 0):
            raise UsageError("a radius is a positive number of kilometers around a `near` place")
        starts = [_bounds(period)[0] for period in (taken, after) if period]
        ends = [_bounds(period)[side] for period, side in ((taken, 1), (before, 0)) if period]
        return cls(
            since=max(starts, default=None),
            until=min(ends, default=None),
            camera=camera or None,
            creator=creator or None,
            near=None if near is None else _place_or_path(near),
            radius=radius or DEFAULT_RADIUS_KM,
            tags=(tag,) if isinstance(tag, str) else tuple(tag),
        )

    def __bool__(self) -> bool:
        return self != FactFilter()


def _bounds(period: Period) -> tuple[str, str]:
    """The first day of a year, month or day, and the first day after it."""
    if isinstance(period, datetime):
        return f"{period:%Y-%m-%dT%H:%M:%S}", f"{period + timedelta(seconds=1):%Y-%m-%dT%H:%M:%S}"
    problem = f"{period!r} is not a date: write it as 2019, 2019-06 or 2019-06-30"
    if not (match := _PERIOD.fullmatch(str(period).strip())):
        raise UsageError(problem)
    year, month, day = match.groups()
    try:
        first = date(int(year), int(month or 1), int(day or 1))
        beyond = first + timedelta(days=1 if day else 31 if month else 366)
    except (ValueError, OverflowError) as error:
        raise UsageError(problem) from error
    return first.isoformat(), (beyond if day else beyond.replace(day=1)).isoformat()


def _place_or_path(near: tuple[float, float] | PathLike) -> Coordinates | str:
    if isinstance(near, tuple | list):
        place = Coordinates(*near)
    elif match := _COORDINATES.fullmatch(str(near).strip()):
        place = Coordinates(float(match[1]), float(match[2]))
    else:
        return absolute(near)
    if not place.is_on_earth():
        raise UsageError(f"{near} is not a place: give the latitude first, then the longitude")
    return place
