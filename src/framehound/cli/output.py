"""Results go to standard output; progress and warnings go to standard error."""

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from framehound.records.errors import FramehoundError
from framehound.records.progress import OnProgress

# File names and tags may hold control characters, which a terminal would obey.
_CONTROLS = {code: f"\\x{code:02x}" for code in [*range(0x20), *range(0x7F, 0xA0)]}


@contextmanager
def guarded_output() -> Iterator[None]:
    """No traceback for a letter outside the output's code page, a closed pipe or a full disk."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Whole lines fail inside the command, where Typer ends a closed pipe quietly.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        yield
    except OSError as error:
        if sys.stdout is sys.__stdout__:  # Python would try the failed line again at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        raise FramehoundError(str(error)) from error


def printable(value: object) -> str:
    """A value as one line of plain text. None is empty."""
    text = "" if value is None else str(value)
    return text.translate(_CONTROLS).encode(errors="backslashreplace").decode()


def print_json(results: Iterable[Any]) -> None:
    """One line for each dataclass or dict, as soon as it is there."""
    for result in results:
        print(json.dumps(result if isinstance(result, dict) else asdict(result)))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns that are never cut or wrapped, so that paths can be copied."""
    from rich.cells import cell_len

    lines = [headers, *([printable(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (cell + " " * (w - cell_len(cell)) for cell, w in zip(line, widths, strict=True))
        print("  ".join(cells).rstrip())


def say(message: str) -> None:
    """A note or a warning, beside the results."""
    print(printable(message), file=sys.stderr)


def clock(seconds: float | None) -> str:
    """Seconds as 1:02.50 or 1:00:02.50. None, a picture's time, is empty."""
    if seconds is None:
        return ""
    minutes, rest = divmod(round(seconds, 2), 60)
    hours, minutes = divmod(int(minutes), 60)
    return f"{hours}:{minutes:02}:{rest:05.2f}" if hours else f"{minutes}:{rest:05.2f}"


def page_name(page: int | None) -> str:
    """People count pages from 1, where results count them from 0."""
    return "" if page is None else f"page {page + 1}"


def offline_note(drive: str | None) -> str:
    return f"offline: connect {drive}" if drive else ""


@contextmanager
def showing_progress() -> Iterator[OnProgress]:
    """A listener that draws bars on a terminal, and writes a line now and then to a log."""
    from framehound.cli.progress import Bars, Lines

    with Bars() if sys.stderr.isatty() else Lines() as listener:
        yield listener
