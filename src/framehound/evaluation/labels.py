"""A user's labels, from class folders or from a spreadsheet."""

import os
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from framehound.indexing.walk import Walk
from framehound.media.kinds import is_candidate, is_litter
from framehound.records.errors import FramehoundError
from framehound.records.scope import absolute
from framehound.records.spreadsheets import read_spreadsheet


class Item(NamedTuple):
    """A file, and for one shot of a video a moment of it, in seconds or as a timecode."""

    path: str
    moment: str = ""


Labels = dict[Item, set[str]]


def read_labels(source: Path, library: Path) -> Labels:
    """Each item's labels. An item without any is only there to be mistaken for the others."""
    if not source.exists():
        raise FramehoundError(f"{source} does not exist")
    return _from_folders(source, library) if source.is_dir() else _from_spreadsheet(source)


def _from_folders(root: Path, library: Path) -> Labels:
    labels: Labels = defaultdict(set)
    for entry in sorted(root.iterdir()):
        if not is_litter(entry.name) and (entry.is_dir() or is_candidate(entry)):
            for path in sorted(Walk([absolute(entry)], (), library).files):
                labels[Item(path)] |= {entry.name} if entry.is_dir() else set()
    return labels


def _from_spreadsheet(table: Path) -> Labels:
    labels: Labels = defaultdict(set)
    spellings: dict[str, str] = {}
    for row in read_spreadsheet(table, required=["path", "label"]):
        if not row.cells["path"] or "\0" in row.cells["path"]:
            raise FramehoundError(f"line {row.line} of {table} names no file")
        path = absolute(table.parent / os.path.expanduser(row.cells["path"]))  # noqa: PTH111
        names = {name.strip() for name in row.cells["label"].split(";")} - {""}
        for name in sorted(names):
            if (first := spellings.setdefault(name.casefold(), name)) != name:
                raise FramehoundError(
                    f"line {row.line} of {table} says {name!r} where another has {first!r};"
                    " spell them alike, or make them differ in more than case"
                )
        labels[Item(path, row.cells.get("time", "").replace(",", "."))] |= names
    return labels
