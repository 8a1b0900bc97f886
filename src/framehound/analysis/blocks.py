"""Measures frames as they are decoded, and hands them on in blocks of bounded size."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from framehound.analysis.watchdog import still_working
from framehound.descriptors.histogram import BINS, GRID_SHAPE, SAMPLES, count_colors
from framehound.descriptors.keypoints import anchor_keypoints
from framehound.descriptors.miniatures import MINIATURE_SHAPE, miniaturize
from framehound.kernels import kernel
from framehound.pixels.frame import Frame
from framehound.records.arrays import Counts, Pixels
from framehound.structure.transitions import CONTEXT

THUMBNAIL_SIDE = 256
OVERLAP = 2 * CONTEXT
BLOCK_FRAMES = 2048

KEYPOINTS_PER_ANCHOR = 64
_ANCHOR_CHANGE = 0.27
_ANCHOR_GAPS = range(6, OVERLAP)
_JUMP = 0.4
_NOISE = 32  # Variance below which a frame counts as flat.


@dataclass(frozen=True)
class Snapshot:
    """What is kept of a frame at which the picture had changed."""

    keypoints: bytes
    rgb: Pixels


@dataclass(frozen=True)
class Block:
    """Measurements of the frames from `first` on. Those outside `owned` are only context."""

    first: int
    owned: range
    grids: Pixels
    counts: Counts
    miniatures: Pixels
    snapshots: dict[int, Snapshot]


def measure_blocks(
    frames: Iterable[Frame], owned_start: int, owned_end: Callable[[], int]
) -> Iterator[Block]:
    """Blocks that own every frame from `owned_start` to `owned_end()` once.

    The end is asked for when the frames have run out. A block is valid until the next is made.
    """
    meter = _Meter()
    for frame in frames:
        meter.measure(frame)
        if meter.filled == len(meter.grids):
            yield meter.block(range(owned_start, meter.end - CONTEXT))
            owned_start = meter.end - CONTEXT
            meter.keep_overlap()
    if owned := range(owned_start, min(owned_end(), meter.end)):
        yield meter.block(owned)


class _Meter:
    """The buffers of one block."""

    def __init__(self) -> None:
        capacity = BLOCK_FRAMES + OVERLAP
        self.grids = np.empty((capacity, *GRID_SHAPE), np.uint8)
        self.filled = 0
        self.end = 0
        self._counts = np.empty((capacity, BINS), np.uint16)
        self._miniatures = np.empty((capacity, *MINIATURE_SHAPE), np.uint8)
        self._inside_bars = np.empty(GRID_SHAPE, np.uint8)
        self._snapshots: dict[int, Snapshot] = {}
        self._since_anchor = _ANCHOR_GAPS.stop

    def measure(self, frame: Frame) -> None:
        grid, miniature = self.grids[self.filled], self._miniatures[self.filled]
        frame.grid(grid)
        has_bars = frame.content_grid(self._inside_bars)
        count_colors(self._inside_bars if has_bars else grid, self._counts[self.filled])
        miniaturize(grid[0], miniature)
        if self._is_anchor():
            keypoints = anchor_keypoints(frame, KEYPOINTS_PER_ANCHOR)
            self._snapshots[self.end] = Snapshot(keypoints, frame.rgb(THUMBNAIL_SIDE))
            self._since_anchor = 0
        if not self.end % 64:
            still_working()
        self._since_anchor += 1
        self.filled += 1
        self.end += 1

    def block(self, owned: range) -> Block:
        used = slice(self.filled)
        measured = self.grids[used], self._counts[used], self._miniatures[used]
        return Block(self.end - self.filled, owned, *measured, self._snapshots)

    def keep_overlap(self) -> None:
        for buffer in (self.grids, self._counts, self._miniatures):
            buffer[:OVERLAP] = buffer[-OVERLAP:]
        self.filled = OVERLAP
        self._snapshots = {
            frame: snapshot
            for frame, snapshot in self._snapshots.items()
            if frame >= self.end - OVERLAP - _ANCHOR_GAPS.stop
        }

    def _is_anchor(self) -> bool:
        now = self.filled
        if self._since_anchor >= _ANCHOR_GAPS.stop:
            return True
        if self._change(now - self._since_anchor, now) < _ANCHOR_CHANGE:
            return False
        if self._since_anchor in _ANCHOR_GAPS:
            return True
        # Fast motion waits its turn, but the first frame after a cut does not.
        step = self._change(now - 1, now)
        return step > _JUMP and step > 2 * self._change(max(0, now - 2), now - 1)

    def _change(self, first: int, second: int) -> float:
        return _change_between(self._miniatures, self._counts, first, second)


@kernel
def _change_between(miniatures: Pixels, counts: Counts, first: int, second: int) -> float:
    """How far two frames differ in pattern or in color: 0 if equal, about 1 if unrelated."""
    a, b = miniatures[first].ravel(), miniatures[second].ravel()
    difference = total = squares = 0.0
    recolored = np.int32(0)
    for cell in range(len(a)):
        x, y = float(a[cell]), float(b[cell])
        difference += (x - y) ** 2
        total += x + y
        squares += x * x + y * y
    for color in range(BINS):
        step = np.int32(np.int32(counts[first, color]) - np.int32(counts[second, color]))
        recolored = np.int32(recolored + abs(step))
    spread = squares - total**2 / (2 * len(a)) + _NOISE * len(a)
    return float(max(np.sqrt(difference / spread), recolored / (4 * SAMPLES)))
