"""CSV files, as spreadsheets save them and safe for spreadsheets to open."""

import csv
import io
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from framehound.records.errors import FramehoundError
from framehound.records.scope import PathLike

Cell = str | float | None

_DELIMITERS = ",;\t"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class Row:
    """A row's cells by lowercase column name, and the line on which it ends."""

    line: int
    cells: dict[str, str]


def read_spreadsheet(path: PathLike, required: Collection[str]) -> list[Row]:
    """The rows below the first line that names all the `required` columns, in any case.

    Cells may be separated by commas, semicolons or tabs. Titles above the header, empty rows
    and unnamed columns are left out. Cells of columns that share a name are joined by "; ".
    """
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
        for delimiter in _DELIMITERS:
            rows = _rows_below_header(text, delimiter, required)
            if rows is not None:
                return rows
    except OSError as error:
        raise FramehoundError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise FramehoundError(f'{path} is not UTF-8 text: save it as "CSV UTF-8"') from error
    except csv.Error as error:
        raise FramehoundError(f"cannot read {path}: {error}") from error
    raise FramehoundError(f"{path} has no header row with these columns: {', '.join(required)}")


def spreadsheet_text(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """CSV text with a byte order mark, which Excel needs in order to read UTF-8.

    Text that a spreadsheet would run as a formula gets a leading apostrophe, which
    `read_spreadsheet` removes. Write the result as UTF-8, with no newline translation.
    """
    text = io.StringIO()
    csv.writer(text).writerows([_defused(cell) for cell in row] for row in (header, *rows))
    return "\N{BYTE ORDER MARK}" + text.getvalue()


def _rows_below_header(text: str, delimiter: str, required: Collection[str]) -> list[Row] | None:
    read = partial(csv.reader, io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    for cells in (head := read()):
        names = [_restored(cell).lower() for cell in cells]
        if set(required) <= set(names):
            break
    else:
        return None
    body = read(strict=True)  # Or a quote that is never closed would swallow all later rows.
    try:
        filled = (cells for cells in body if "".join(cells).strip())
        return [_row(head.line_num + body.line_num, names, cells) for cells in filled]
    except csv.Error as error:
        line = head.line_num + body.line_num
        raise csv.Error(f"line {line}: {error}; is a quote missing?") from error


def _row(line: int, names: list[str], cells: list[str]) -> Row:
    if "".join(cells[len(names) :]).strip():
        raise csv.Error("more cells than the header has")
    named = {name: "" for name in names if name}
    for name, cell in zip(names, map(_restored, cells), strict=False):
        if name and cell:
            named[name] = f"{named[name]}; {cell}" if named[name] else cell
    return Row(line, named)


def _looks_like_formula(text: str) -> bool:
    return text.lstrip("'").startswith(_FORMULA_STARTS)


def _defused(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _looks_like_formula(cell) else cell


def _restored(cell: str) -> str:
    return (cell[1:] if cell.startswith("'") and _looks_like_formula(cell) else cell).strip()
