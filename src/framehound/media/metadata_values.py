"""The values of EXIF, IPTC, XMP and container tags, as passages, dates and places."""

import re
from collections.abc import Iterable
from datetime import datetime

from framehound.records.terms import printable
from framehound.records.words import Coordinates, Passage

LONGEST_TEXT = 20_000

_DATE = re.compile(
    r"(\d{4})(?:[-:/]?(\d\d)(?:[-:/]?(\d\d)(?:[T ](\d\d):?(\d\d)(?::?(\d\d))?)?)?)?(?!\d)"
)
# What a clock that was never set reads, in QuickTime and in Unix.
_UNSET_CLOCKS = (datetime(1904, 1, 1), datetime(1970, 1, 1))


def text_of(value: object) -> str:
    """A tag's text, or "" if it holds something else."""
    if isinstance(value, bytes):
        value = value.decode(errors="ignore")
    return printable(value[:LONGEST_TEXT]) if isinstance(value, str) else ""


def passages_of(fields: Iterable[tuple[str, object]]) -> tuple[Passage, ...]:
    """A passage for each field and value that holds any text."""
    return tuple(Passage(field, text) for field, value in fields if (text := text_of(value)))


def camera_of(make: object, model: object) -> str:
    """The camera's name, with its maker once: "NIKON CORPORATION" and "NIKON D1X" say it twice."""
    maker, name = text_of(make), text_of(model)
    brand = maker.partition(" ")[0].lower()
    return name if name.lower().startswith(brand) else f"{maker} {name}".strip()


def first_date(*values: object) -> str | None:
    """The first real date among `values`, in ISO form and without its time zone."""
    for value in values:
        if match := _DATE.match(text_of(value)):
            year, month, day, *clock = match.groups()
            hour, minute, second = (int(part or 0) for part in clock)
            try:
                moment = datetime(int(year), int(month or 1), int(day or 1), hour, minute, second)
            except ValueError:
                continue
            if moment not in _UNSET_CLOCKS:
                return moment.isoformat()
    return None


def degrees_of(parts: Iterable[float | str], hemisphere: str) -> float:
    """Degrees, minutes and seconds as one number, negative in the south and west."""
    degrees = sum(float(part) / 60.0**index for index, part in enumerate(parts))
    return -degrees if hemisphere in ("S", "W") else degrees


def place_of(latitude: float, longitude: float) -> Coordinates | None:
    """The place, unless it is impossible or the 0, 0 that a receiver without a fix writes."""
    place = Coordinates(latitude, longitude)
    return place if place.is_on_earth() and any(place) else None
