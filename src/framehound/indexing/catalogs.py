"""Tags as a spreadsheet: a path, optional in and out points, and any further columns."""

import logging
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import zip_longest
from pathlib import Path

from framehound.indexing.tag_targets import range_target
from framehound.indexing.tagging import add_labels, split_keywords
from framehound.media.metadata_values import first_date
from framehound.records.errors import UsageError
from framehound.records.scope import absolute
from framehound.records.spreadsheets import Cell, Row, read_spreadsheet, spreadsheet_text
from framehound.records.terms import printable
from framehound.records.words import CatalogReport, Passage, Tag
from framehound.store.contents import content_by_id, content_by_key
from framehound.store.database import Store
from framehound.store.words import known_paths

# Finds a file again after it has moved, or in another library.
_KEY_COLUMN = "framehound_id"
_PLACE_COLUMNS = ("path", "in", "out", _KEY_COLUMN)
_KEYWORD_COLUMNS = ("tag", "tags", "keyword", "keywords")
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
_DATE_COLUMNS = ("date", "taken")
# A spreadsheet saves dates in the form of its country, however they were typed.
_DATE_FORMS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")

log = logging.getLogger(__name__)


def catalog_text(tags: Iterable[Tag]) -> str:
    """One row for each file or range, and more where a column has several texts."""
    places: defaultdict[tuple[Cell, ...], dict[str, list[str]]] = defaultdict(dict)
    for tag in tags:
        times = (None if time is None else round(time, 4) for time in (tag.start, tag.end))
        places[tag.path, *times, tag.content].setdefault(tag.field, []).append(tag.text)
    columns = sorted({field for fields in places.values() for field in fields} - {"tag"})
    rows = [
        (*place, *cells, key)
        for (*place, key), fields in places.items()
        for cells in zip_longest(
            ["; ".join(fields.get("tag", []))], *(fields.get(column, []) for column in columns)
        )
    ]
    return spreadsheet_text(["path", "in", "out", "tags", *columns, _KEY_COLUMN], rows)


def import_catalog(store: Store, catalog: Path) -> CatalogReport:
    """Add a spreadsheet's cells as tags. A row that cannot be placed is reported and skipped."""
    rows = read_spreadsheet(catalog, required=["path"])
    for column in _DATE_COLUMNS:
        _standardize_dates([row for row in rows if row.cells.get(column)], column, catalog)
    finder = _ContentFinder(store, catalog.parent)
    labels, problems = [], []
    for row in rows:
        try:
            content = finder.find(row.cells["path"], row.cells.get(_KEY_COLUMN, ""))
            times = (_moment(store, content, row.cells.get(point, "")) for point in ("in", "out"))
            _, start, end = range_target(store, content, *times)
        except UsageError as error:
            problems.append(f"line {row.line}: {error}")
            continue
        labels += [(content, Passage(*label, start, end)) for label in _labels(row.cells)]
    return CatalogReport(len(rows) - len(problems), add_labels(store, labels), problems)


class _ContentFinder:
    """Catalogs name files in full, from their own folder, or only by the end of the path."""

    def __init__(self, store: Store, folder: Path) -> None:
        self._store = store
        self._folder = folder
        self._by_path = {known.path: known.content for known in known_paths(store)}
        self._by_name = defaultdict(list)
        for path in self._by_path:
            self._by_name[_parts(path)[-1]].append(path)

    def find(self, path: str, key: str) -> int:
        if not (parts := _parts(path)) or "\0" in path:
            raise UsageError("it has no path")
        if (full := absolute(self._folder / path.replace("\\", "/"))) in self._by_path:
            return self._by_path[full]
        if content := content_by_key(self._store, key):
            return content.id
        paths = [p for p in self._by_name[parts[-1]] if _parts(p)[-len(parts) :] == parts]
        if not paths:
            raise UsageError(f"{path} is not in the library")
        if len({self._by_path[match] for match in paths}) > 1:
            raise UsageError(f"{path} could be {paths[0]} or {paths[-1]}; give more of its path")
        return self._by_path[paths[0]]


def _parts(path: str) -> list[str]:
    plain = unicodedata.normalize("NFC", path).casefold()
    return [part for part in re.split(r"[/\\]", plain) if part not in ("", ".")]


def _moment(store: Store, content_id: int, cell: str) -> str | None:
    """A time with a decimal point, where the spreadsheet may have written a comma."""
    if _THOUSANDS.fullmatch(cell):
        content = content_by_id(store, content_id)
        if content and int(cell.replace(",", "")) <= (content.duration or 0):
            raise UsageError(f"the time {cell} is ambiguous: use a decimal point and no separators")
    return cell.replace(",", ".") or None


def _standardize_dates(rows: list[Row], column: str, catalog: Path) -> None:
    """Write whole dates year first. The column's 31/01/2024 tells how to read its 01/02/2024."""
    readings = [_readings(row.cells[column]) for row in rows]
    certain = {form for days in readings if len(days) == 1 for form in days}
    unread = []
    for row, days in zip(rows, readings, strict=True):
        likely = {days[form] for form in certain & days.keys() or days}
        if len(likely) == 1:
            row.cells[column] = likely.pop()
        elif not first_date(row.cells[column]):
            unread.append(row)
    if unread:
        log.warning(
            "%s, line %d: the date %r is unclear, so date filters pass over it (%d in all); "
            "write dates as 2019, 2019-06 or 2019-06-30",
            *(catalog, unread[0].line, unread[0].cells[column], len(unread)),
        )


def _readings(cell: str) -> dict[str, str]:
    """The ISO date that a cell is in each form that fits it."""
    plain, days = re.sub(r"[\s,./-]+", " ", cell), {}
    for form in _DATE_FORMS:
        with suppress(ValueError):
            days[form] = datetime.strptime(plain, form).date().isoformat()
    return days


def _labels(cells: dict[str, str]) -> Iterator[tuple[str, str]]:
    for column, cell in cells.items():
        if column in _KEYWORD_COLUMNS:
            yield from (("tag", keyword) for keyword in split_keywords(cell))
        elif cell and column not in _PLACE_COLUMNS:
            yield printable(column), printable(cell)
