"""The part of a segment that lies in one block, in a form that joins with the next part."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from framehound.analysis.blocks import Block
from framehound.records.arrays import Counts, Integers, Mask
from framehound.records.segments import SegmentKind, Span

# What a piece keeps while it waits for its next part. This bounds a ten-hour shot's memory.
KEPT_HISTOGRAMS = 1024
_KEPT_GRIDS = 64
_KEPT_PICTURES = 10

NO_FRAMES = np.iinfo(np.uint16).max


class Sample(NamedTuple):
    """One value for each of some frames."""

    frames: Integers
    values: NDArray[Any]

    def nearest(self, frames: Any) -> Any:
        """The positions of the sampled frames closest to `frames`."""
        return np.searchsorted((self.frames[:-1] + self.frames[1:]) / 2, frames)

    def thinned(self, limit: int) -> "Sample":
        """A copy with at most `limit` frames, evenly spread in time."""
        kept = np.arange(len(self.frames))
        if len(kept) > limit:
            kept = np.unique(self.nearest(np.linspace(self.frames[0], self.frames[-1], limit)))
        return Sample(self.frames[kept], self.values[kept])

    def shifted(self, offset: int) -> "Sample":
        return Sample(self.frames + offset, self.values)

    def followed_by(self, other: "Sample") -> "Sample":
        return Sample(*map(np.concatenate, zip(self, other, strict=True)))


@dataclass(frozen=True)
class Piece:
    """Frames of one segment. It `continues` the piece before it unless a boundary lies between.

    `total`, `least` and `least_in_flashes` cover every frame; the last two are `NO_FRAMES`
    throughout if there is no such frame. `histograms` holds only the bins in which `total` is
    not 0.
    """

    kind: SegmentKind
    start: int
    end: int
    continues: bool
    total: Integers
    least: Counts
    least_in_flashes: Counts
    histograms: Sample
    grids: Sample
    pictures: Sample

    def thinned(self) -> "Piece":
        return replace(
            self,
            histograms=self.histograms.thinned(KEPT_HISTOGRAMS),
            grids=self.grids.thinned(_KEPT_GRIDS),
            pictures=self.pictures.thinned(_KEPT_PICTURES),
        )

    def shifted(self, offset: int) -> "Piece":
        return replace(
            self,
            start=self.start + offset,
            end=self.end + offset,
            histograms=self.histograms.shifted(offset),
            grids=self.grids.shifted(offset),
            pictures=self.pictures.shifted(offset),
        )

    def followed_by(self, other: "Piece") -> "Piece":
        total = self.total + other.total
        return Piece(
            kind=max(self, other, key=lambda piece: piece.end - piece.start).kind,
            start=self.start,
            end=other.end,
            continues=self.continues,
            total=total,
            least=np.minimum(self.least, other.least),
            least_in_flashes=np.minimum(self.least_in_flashes, other.least_in_flashes),
            histograms=self._widened(total).followed_by(other._widened(total)),
            grids=self.grids.followed_by(other.grids),
            pictures=self.pictures.followed_by(other.pictures),
        ).thinned()

    def _widened(self, total: Integers) -> Sample:
        values = np.zeros((len(self.histograms.frames), np.count_nonzero(total)), np.uint16)
        values[:, self.total[total > 0] > 0] = self.histograms.values
        return Sample(self.histograms.frames, values)


def cut_piece(block: Block, span: Span, flashes: Mask) -> Piece | None:
    """The frames of `span` that the block owns. Span and flashes count from the block's first."""
    start = max(block.first + span.start_frame, block.owned.start)
    end = min(block.first + span.end_frame, block.owned.stop)
    if start >= end:
        return None
    rows, frames = slice(start - block.first, end - block.first), np.arange(start, end)
    counts, flashing = block.counts[rows], flashes[rows]
    total = counts.sum(axis=0, dtype=np.uint32).astype(np.int64)
    return Piece(
        kind=span.kind,
        start=start,
        end=end,
        continues=start > block.first + span.start_frame,
        total=total,
        least=counts[~flashing].min(axis=0, initial=NO_FRAMES),
        least_in_flashes=counts[flashing].min(axis=0, initial=NO_FRAMES),
        histograms=Sample(frames, counts[:, total > 0]),
        grids=Sample(frames, block.grids[rows]),
        pictures=_pictures(block, start, end),
    )


def _pictures(block: Block, start: int, end: int) -> Sample:
    """The snapshots taken in a range or, if the picture never changed, the last one before."""
    taken = [frame for frame in block.snapshots if start <= frame < end]
    taken = taken or [max(frame for frame in block.snapshots if frame < start)]
    pictures = np.empty(len(taken), object)  # A video's size may change midway.
    for position, frame in enumerate(taken):
        pictures[position] = block.snapshots[frame].rgb
    return Sample(np.maximum(taken, start), pictures)
