"""The search structure over all keypoints and miniatures. It is a cache, in immutable pieces.

A piece covers a range of content ids. New contents form a new piece, which absorbs the smaller
ones before it, so pieces stay few and adding files costs little in a large library.
"""

import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from framehound.descriptors.keypoints import STORED
from framehound.descriptors.miniatures import decode_miniatures, miniature_spectra
from framehound.neighbors.hamming import Codes, CodeTable, build_table, sign_codes
from framehound.records.arrays import Ordinals
from framehound.store import footage
from framehound.store.database import Store

_VERSION = 1
_LARGEST_PIECE = 50_000_000  # In codes; it bounds the memory that building one takes.
_NEW_LOOK = 10  # Bits by which a frame must differ from the last listed one to be listed too.


@dataclass(frozen=True)
class Listing:
    """Codes of frames. Owner `n` of the table is frame `frames[1, n]` of content `frames[0, n]`."""

    table: CodeTable
    frames: Ordinals

    @classmethod
    def of(cls, entries: list[tuple[int, list[int], list[int], Codes]]) -> "Listing":
        """From each content's id, its listed frames, their numbers of codes, and the codes."""
        contents = [content for content, frames, _, _ in entries for _ in frames]
        frames = list(chain.from_iterable(entry[1] for entry in entries))
        counts = np.fromiter(chain.from_iterable(entry[2] for entry in entries), np.intp)
        codes = np.concatenate([np.empty(0, np.uint64), *(entry[3] for entry in entries)])
        owners = np.repeat(np.arange(len(frames), dtype=np.uint32), counts)
        return cls(build_table(codes, owners), np.array([contents, frames], np.uint32))


@dataclass(frozen=True)
class Piece:
    """The contents with ids in (after, last]: their anchors, and their frames as wholes."""

    after: int
    last: int
    anchors: Listing
    wholes: Listing

    @property
    def size(self) -> int:
        return len(self.anchors.table.codes)


class Catalog:
    """Keeps the pieces up to date with a store. Any thread may ask for them."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._folder = store.folder / "cache" / f"footage-{_VERSION}"
        self._pieces: list[Piece] = []
        self._lock = threading.Lock()

    def pieces(self) -> list[Piece]:
        with self._lock:
            newest = footage.newest_content(self._store)
            if self._covered < newest:
                self._pieces = list(self._saved_pieces(newest))
            while self._covered < newest:
                self._add_piece(newest)
            return list(self._pieces)

    @property
    def _covered(self) -> int:
        return self._pieces[-1].last if self._pieces else 0

    def _add_piece(self, newest: int) -> None:
        piece = _build(self._store, self._covered, newest)
        after, size = piece.after, piece.size
        while self._pieces and self._pieces[-1].size <= min(2 * size, _LARGEST_PIECE - size):
            absorbed = self._pieces.pop()
            after, size = absorbed.after, size + absorbed.size
        if after != piece.after:
            piece = _build(self._store, after, piece.last)
        self._pieces.append(piece)
        with suppress(OSError):  # A full disk only costs the next process the same work.
            self._save(piece)

    def _saved_ranges(self) -> dict[tuple[int, int], Path]:
        ranges = {}
        for folder in self._folder.glob("[0-9]*-[0-9]*"):
            after, last = folder.name.split("-")
            ranges[int(after), int(last)] = folder
        return ranges

    def _saved_pieces(self, newest: int) -> Iterator[Piece]:
        covered = 0
        for (after, last), folder in sorted(self._saved_ranges().items()):
            if after == covered and last <= newest:
                with suppress(OSError, ValueError, EOFError):  # A damaged piece is built again.
                    yield Piece(after, last, _load(folder, "anchors"), _load(folder, "wholes"))
                    covered = last

    def _save(self, piece: Piece) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="draft", dir=self._folder) as scratch:
            draft = Path(scratch, "piece")
            draft.mkdir()
            for name, listing in (("anchors", piece.anchors), ("wholes", piece.wholes)):
                for part, array in {**listing.table._asdict(), "frames": listing.frames}.items():
                    np.save(draft / f"{name}.{part}.npy", array)
            for (_, last), outdated in self._saved_ranges().items():
                if last > piece.after:
                    shutil.rmtree(outdated)
            draft.rename(self._folder / f"{piece.after}-{piece.last}")


def _load(folder: Path, name: str) -> Listing:
    # Mapped copy-on-write, the arrays have the same type for Numba as those built in memory.
    *table, frames = (
        np.asarray(np.load(folder / f"{name}.{part}.npy", mmap_mode="c"))
        for part in (*CodeTable._fields, "frames")
    )
    return Listing(CodeTable(*table), frames)


def _build(store: Store, after: int, last: int) -> Piece:
    """A piece that starts after `after`, and ends at `last` or when it is full."""
    anchors, wholes, size = [], [], 0
    for content, frame_count in footage.contents_between(store, after, last):
        stored = footage.anchors_of(store, content)
        codes = np.frombuffer(b"".join(anchor.keypoints for anchor in stored), STORED)["code"]
        counts = [len(anchor.keypoints) // STORED.itemsize for anchor in stored]
        anchors.append((content, [anchor.frame for anchor in stored], counts, codes))
        frames, looks = _new_looks(store, content, frame_count)
        wholes.append((content, frames, [1] * len(frames), looks))
        if (size := size + len(codes)) >= _LARGEST_PIECE:
            last = content
            break
    return Piece(after, last, Listing.of(anchors), Listing.of(wholes))


def _new_looks(store: Store, content: int, frame_count: int) -> tuple[list[int], Codes]:
    """The frames whose whole-frame code differs from that of the last one listed."""
    frames: list[int] = []
    looks: list[int] = []
    for start, run in footage.miniature_runs(store, content, 0, frame_count):
        codes = sign_codes(miniature_spectra(decode_miniatures(run))).tolist()
        for frame, code in enumerate(codes, start):
            if not looks or (code ^ looks[-1]).bit_count() >= _NEW_LOOK:
                frames.append(frame)
                looks.append(code)
    return frames, np.array(looks, np.uint64)
