"""Copies of a table's rows in immutable memory-mapped files, with the newest rows in memory.

Row ids only grow, so a piece is named for the range of ids that it covers and is never out of
date: readers leave out the segments that were erased since. Small libraries need no file at all.
"""

import re
import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framehound.records.arrays import Integers, Pixels

# Rows of id, segment and value, in order of id: at most so many (second) above an id (first).
Fetch = Callable[[int, int], Sequence[Sequence[Any]]]

SMALLEST_FILE = 4096
LARGEST_FILE = 262_144
_NAME = re.compile(r"(\d+)-(\d+)\.piece")


@dataclass(frozen=True)
class Piece:
    """The rows with ids above `after` and up to `last`. Their values lie end to end in `data`."""

    after: int
    last: int
    segments: Integers
    sizes: Integers
    data: Pixels

    def __len__(self) -> int:
        return len(self.segments)

    def __add__(self, later: "Piece") -> "Piece":
        pairs = zip(self.arrays, later.arrays, strict=True)
        return Piece(self.after, later.last, *map(np.concatenate, pairs))

    @property
    def arrays(self) -> tuple[NDArray[Any], ...]:
        return self.segments, self.sizes, self.data


def caught_up(pieces: Sequence[Piece], folder: Path, fetch: Fetch) -> list[Piece]:
    """`pieces`, or those in `folder` if there are none yet, and then all newer rows."""
    chain = list(pieces) or _saved_chain(folder)
    while rows := fetch(after := chain[-1].last if chain else 0, LARGEST_FILE // 4):
        piece = _piece_of(after, rows)
        # Joining pieces of like size keeps them few, and rewrites each row only a few times.
        while chain and _should_join(chain[-1], piece):
            piece = chain.pop() + piece
        chain.append(_saved(piece, folder) if len(piece) >= SMALLEST_FILE else piece)
    return chain


def _should_join(earlier: Piece, later: Piece) -> bool:
    fits = len(earlier) + len(later) <= LARGEST_FILE
    return len(earlier) < SMALLEST_FILE or (fits and len(earlier) < 2 * len(later))


def _piece_of(after: int, rows: Sequence[Sequence[Any]]) -> Piece:
    ids, segments, values = zip(*rows, strict=True)
    sizes = np.fromiter(map(len, values), np.int64, len(values))
    data = np.frombuffer(b"".join(values), np.uint8)
    return Piece(after, ids[-1], np.array(segments, np.int64), sizes, data)


def _saved(piece: Piece, folder: Path) -> Piece:
    """`piece` mapped from a new file that replaces those it covers; as it is, on a full disk."""
    path = folder / f"{piece.after}-{piece.last}.piece"
    draft = folder / f"{uuid.uuid4().hex}.draft"
    with suppress(OSError, ValueError):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                for array in (np.array([len(piece), piece.data.size], np.int64), *piece.arrays):
                    file.write(array.data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        for (after, last), other in _saved_ranges(folder).items():
            if other != path and piece.after <= after and last <= piece.last:
                with suppress(OSError):  # Windows keeps a file that is still mapped.
                    other.unlink()
        return _mapped(piece.after, piece.last, path)
    return piece


def _saved_chain(folder: Path) -> list[Piece]:
    """The files that follow each other from the first row on, up to any that is damaged."""
    chain: list[Piece] = []
    with suppress(OSError, ValueError):
        for (after, last), path in sorted(_saved_ranges(folder).items(), key=_longest_first):
            if after == (chain[-1].last if chain else 0):
                chain.append(_mapped(after, last, path))
    return chain


def _longest_first(entry: tuple[tuple[int, int], Path]) -> tuple[int, int]:
    (after, last), _ = entry
    return after, -last


def _saved_ranges(folder: Path) -> dict[tuple[int, int], Path]:
    names = ((_NAME.fullmatch(path.name), path) for path in folder.iterdir())
    return {(int(name[1]), int(name[2])): path for name, path in names if name}


def _mapped(after: int, last: int, path: Path) -> Piece:
    file = np.asarray(np.memmap(path, np.uint8, "r"))
    rows, size = file[:16].view(np.int64).tolist()
    if len(file) != 16 + 16 * rows + size:
        raise ValueError(f"{path} is cut short")
    segments, sizes = file[16 : 16 + 16 * rows].view(np.int64).reshape(2, rows)
    return Piece(after, last, segments, sizes, file[16 + 16 * rows :])
