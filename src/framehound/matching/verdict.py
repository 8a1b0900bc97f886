"""Decides whether an aligned frame is the still's source, or only looks like it.

Both are cut into blocks. The source must explain the detail in nearly all of them. It is excused
where captions and logos go, and in whole rows and columns at the edge, which a page or a bar may
cover. A difference in the middle, such as a head that has turned, means another moment.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from framehound.descriptors.keypoints import anchor_size
from framehound.matching.placement import Placement, Rectangle, area
from framehound.matching.still import Still, View
from framehound.records.arrays import Floats, Mask, Pixels

_PIXELS = 192 * 108
_BLOCK = 6
_NOISE = 1.5  # The energy of detail that compression leaves in a flat block.


@dataclass(frozen=True)
class Evidence:
    """Shares of blocks. `region` is the part of the source that the still shows."""

    region: Rectangle
    agreeing: float  # Of all blocks in the region.
    agreeing_in_middle: float  # Of the blocks in its middle.
    differing: float  # Of the blocks with detail.
    differing_in_middle: float  # Of those in its middle, where nothing was drawn on top.
    typical_mismatch: float

    @property
    def is_same(self) -> bool:
        return (
            area(self.region) > 0.15
            and self.agreeing_in_middle > 0.03
            and self.differing < 0.35
            and self.differing_in_middle < 0.04
        )

    @property
    def score(self) -> float:
        return (1 - self.differing) * (1 - min(self.typical_mismatch, 1))


def weigh_evidence(still: Still, placement: Placement, frame: Pixels) -> Evidence:
    height, width = frame.shape
    columns, rows = anchor_size(width, height, min(_PIXELS, frame.size) / _BLOCK**2)
    size = columns * _BLOCK, rows * _BLOCK
    view = still.view(placement, *size)
    seen = _blocks(cv2.erode(view.seen.astype(np.float32), np.ones((3, 3), np.uint8))) > 0.99
    if not seen.any():
        return Evidence((0, 0, 0, 0), 0, 0, 1, 1, 1)
    source = _graded(cv2.resize(frame.astype(np.float32), size, interpolation=cv2.INTER_AREA), view)
    mismatch, energy, drawn_on = _compare(view.gray, source)

    detailed = seen & (energy > 2 * _NOISE)
    typical = float(np.median(mismatch[detailed])) if detailed.any() else 1.0
    agreeing = detailed & (mismatch < 0.2)
    differing = seen & (mismatch > np.clip(6 * typical, 0.15, 0.45))
    inside = _without_covered_edges(seen, agreeing, differing)
    middle = _middle_of(inside) & seen
    if not middle.any():
        return Evidence((0, 0, 0, 0), 0, 0, 1, 1, 1)
    ys, xs = np.nonzero(inside)
    judged = agreeing | differing
    return Evidence(
        region=(
            xs.min() / columns,
            ys.min() / rows,
            (xs.max() + 1) / columns,
            (ys.max() + 1) / rows,
        ),
        agreeing=float(agreeing[inside].mean()),
        agreeing_in_middle=float(agreeing[middle].mean()),
        differing=differing[inside].sum() / max(1, judged[inside].sum()),
        differing_in_middle=(differing & ~drawn_on)[middle].sum() / max(1, judged[middle].sum()),
        typical_mismatch=typical,
    )


def _graded(source: Floats, view: View) -> Floats:
    """The source with the still's tones: each of its levels becomes the still's median there."""
    levels, targets = source[view.seen], view.gray[view.seen]
    bins = ((levels - levels.min()) * (12 / (np.ptp(levels) + 1))).astype(np.intp)
    filled = [chosen for number in range(12) if (chosen := bins == number).sum() >= 4]
    curve = [(np.median(levels[chosen]), np.median(targets[chosen])) for chosen in filled]
    if len(curve) < 2:
        return source
    old, new = np.transpose(curve)
    new = np.maximum.accumulate(new)
    slope = (new[-1] - new[0]) / (old[-1] - old[0])
    beyond = source - np.clip(source, old[0], old[-1])
    return np.clip(np.interp(source, old, new) + slope * beyond, 0, 255).astype(np.float32)


def _compare(still: Floats, source: Floats) -> tuple[Floats, Floats, Mask]:
    """For each block: the share of detail that differs, the detail, and if the still adds much."""
    a, b = (
        cv2.GaussianBlur(gray, (0, 0), 1.0) - cv2.GaussianBlur(gray, (0, 0), 2.2)
        for gray in (still, source)
    )
    in_still, in_source, shared = _blocks(a * a), _blocks(b * b), _blocks(a * b)
    gain = np.clip(shared / (in_source + 1e-3), 0.6, 1.5)
    energy = in_still + gain * gain * in_source
    mismatch = (energy - 2 * gain * shared) / (energy + 2 * _NOISE)
    return mismatch, energy, in_still > 4 * in_source + 10 * _NOISE


def _without_covered_edges(seen: Mask, agreeing: Mask, differing: Mask) -> Mask:
    """`seen`, less the outer rows and columns in which next to nothing agrees."""
    inside = seen.copy()
    for _ in range(2):
        for axis in (1, 0):
            good, bad = (agreeing & inside).sum(axis), (differing & inside).sum(axis)
            fitting, covered = np.flatnonzero(good > 0.4 * bad), np.flatnonzero(good < 0.4 * bad)
            if len(fitting):
                lines = inside if axis else inside.T
                lines[: covered[covered < fitting[0]].max(initial=-1) + 1] = False
                lines[covered[covered > fitting[-1]].min(initial=len(lines)) :] = False
    return inside


def _middle_of(inside: Mask) -> Mask:
    """Where captions and logos seldom go: not the top, the bottom third, the sides or corners."""
    if not inside.any():
        return inside
    y, x = (
        (np.arange(size) + 0.5 - used.min()) / (np.ptp(used) + 1)
        for size, used in zip(inside.shape, np.nonzero(inside), strict=True)
    )
    sideways, y = np.abs(x - 0.5), y[:, None]
    return np.asarray((y > 0.1) & (y < 0.7) & (sideways < 0.42) & ((y > 0.3) | (sideways < 0.22)))


def _blocks(values: Floats) -> Floats:
    size = values.shape[1] // _BLOCK, values.shape[0] // _BLOCK
    return np.asarray(cv2.resize(values, size, interpolation=cv2.INTER_AREA), np.float32)
