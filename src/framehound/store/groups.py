"""The cached tree of groups."""

import tempfile
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from framehound.neighbors.sparse import SparseRows
from framehound.neighbors.tree import GroupTree
from framehound.records.arrays import Integers
from framehound.store.database import Store


class Grouping(NamedTuple):
    """A tree whose rows are `segments`, up to the description with the id `newest`.

    The first `clustered` rows were clustered into groups of about `size`; later ones joined them.
    """

    tree: GroupTree
    segments: Integers
    newest: int
    clustered: int
    size: float


def load_grouping(store: Store, version: int) -> Grouping | None:
    """The grouping of that version of the histograms, unless it is missing or damaged."""
    try:
        with _path(store, version).open("rb") as stream, np.load(stream) as file:
            saved = {name: array if array.ndim else array.item() for name, array in file.items()}
    except (OSError, EOFError, ValueError, BadZipFile):
        return None
    saved["averages"] = SparseRows(*(saved[field.name] for field in fields(SparseRows)))
    saved["tree"] = GroupTree(*(saved[field.name] for field in fields(GroupTree)))
    return Grouping(*(saved[name] for name in Grouping._fields))


def save_grouping(store: Store, version: int, grouping: Grouping) -> None:
    """Replace the cache in one step, so that no reader meets half of it."""
    # One flat set of arrays: the names of the three records' fields do not clash.
    path, tree = _path(store, version), grouping.tree
    arrays = {field.name: getattr(tree, field.name) for field in fields(tree)}
    arrays |= vars(arrays.pop("averages")) | grouping._asdict()
    del arrays["tree"]
    with suppress(OSError):  # On a full disk the next command clusters again.
        path.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as drafts:
            np.savez(Path(drafts, path.name), **arrays)
            Path(drafts, path.name).replace(path)


def _path(store: Store, version: int) -> Path:
    return store.folder / "cache" / f"groups-{version}.npz"
