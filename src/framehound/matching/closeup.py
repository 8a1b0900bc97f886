"""Finds the very frame: decoded frames are aligned with the still, one by one, and compared."""

from dataclasses import dataclass

import cv2
import numpy as np

from framehound.descriptors.keypoints import anchor_size
from framehound.matching.alignment import Template, relief
from framehound.matching.placement import Placement, is_sane, oddness
from framehound.matching.sources import Source
from framehound.matching.still import Still
from framehound.records.arrays import Doubles, Pixels

_FINE_PIXELS = 288 * 162
_FINALISTS = 8
_ODDNESS_PENALTY = 0.04
_NOISE = 0.002  # A difference of cost that means nothing.


@dataclass(frozen=True)
class Alignment:
    """A frame, in gray, with the placement that fits it best. A lower `cost` is a better fit."""

    frame: int
    gray: Pixels
    placement: Placement
    cost: float


class Closeup:
    """One still against the frames of one source, starting from a rough placement."""

    def __init__(self, still: Still, source: Source, placement: Placement) -> None:
        self._still, self._source = still, source
        shape = source.content.width, source.content.height
        available = min(still.source_size(placement).prod(), shape[0] * shape[1])
        quarter = anchor_size(*shape, np.clip(available, _FINE_PIXELS / 3.5, _FINE_PIXELS) / 16)
        self._sizes = [(quarter[0] << level, quarter[1] << level) for level in range(3)]
        self._placement = placement
        self._templates = self._templates_for(placement)
        self.examined: dict[int, Alignment] = {}

    @property
    def best(self) -> Alignment:
        return min(self.examined.values(), key=self._rank)

    def examine(self, frames: range, start: int, placement: Placement) -> None:
        """Align `frames`, outward from `start`, where the still lies about at `placement`."""
        wanted = [frame for frame in frames if frame not in self.examined]
        if not wanted:
            return
        frames = range(wanted[0], wanted[-1] + 1)
        decoded = zip(frames, self._source.frames(frames), strict=True)
        grays = {n: frame.luma(*self._sizes[-1]) for n, frame in decoded if n not in self.examined}
        for number in sorted(grays, key=lambda number: abs(number - start)):
            neighbor = self.examined.get(number - 1) or self.examined.get(number + 1)
            guesses = [neighbor.placement, placement] if neighbor else [placement]
            self.examined[number] = self._align(number, grays[number], guesses)

    def settle(self) -> tuple[Alignment, list[int]]:
        """The best frame after a closer look at the finalists, and the frames that fit as well."""
        ranked = sorted(self.examined.values(), key=self._rank)
        template = Template(self._still.view(ranked[0].placement, *self._sizes[-1]), stride=2)
        finalists = [
            self._refine(alignment, template, ranked[0].placement)
            for alignment in ranked[:_FINALISTS]
            if alignment.cost < 2 * ranked[0].cost + _NOISE
        ]
        least = min(map(self._rank, finalists))
        tied = [finalist for finalist in finalists if self._rank(finalist) < 1.25 * least + _NOISE]
        tied += [
            other
            for other in ranked[_FINALISTS:]
            if self._rank(other) < 1.25 * self._rank(ranked[0]) + _NOISE
        ]
        best = self._untouched(tied) or min(finalists, key=self._rank)
        limit = 1.05 * self._rank(self.examined[best.frame]) + _NOISE
        return best, [other.frame for other in ranked if self._rank(other) <= limit]

    def _untouched(self, tied: list[Alignment]) -> Alignment | None:
        """Relief is blind to a fade. If the still has one frame's very tones, that is the one."""
        if len(tied) < 2:
            return None
        errors = []
        view = self._still.view(tied[0].placement, *self._sizes[0])
        for alignment in tied:
            gray = cv2.resize(alignment.gray, self._sizes[0], interpolation=cv2.INTER_AREA)
            errors.append(np.minimum(np.abs(view.gray - gray), 6)[view.seen].mean())
        best = int(np.argmin(errors))
        return tied[best] if errors[best] < min(2.0, errors[0] - 0.15) else None

    def _align(self, number: int, gray: Pixels, guesses: list[Placement]) -> Alignment:
        half = cv2.resize(gray, self._sizes[1], interpolation=cv2.INTER_AREA)
        coarse = relief(cv2.resize(half, self._sizes[0], interpolation=cv2.INTER_AREA))
        small, medium = self._templates
        warps = [np.linalg.inv(guess) @ self._placement for guess in guesses]
        warp = small.align(coarse, min(warps, key=lambda warp: small.cost(coarse, warp)), 8)
        medium_relief = relief(half)
        warp = medium.align(medium_relief, warp, 5)
        if not is_sane(placement := _placed(self._placement, warp)):
            return Alignment(number, gray, guesses[-1], 2.0)
        return Alignment(number, gray, placement, medium.cost(medium_relief, warp))

    def _refine(self, rough: Alignment, template: Template, viewed_at: Placement) -> Alignment:
        fine = relief(rough.gray)
        warp = template.align(fine, np.linalg.inv(rough.placement) @ viewed_at, 6)
        placement = _placed(viewed_at, warp)
        placement = placement if is_sane(placement) else rough.placement
        return Alignment(rough.frame, rough.gray, placement, template.cost(fine, warp))

    def _templates_for(self, placement: Placement) -> tuple[Template, Template]:
        small, medium = (self._still.view(placement, *size) for size in self._sizes[:2])
        return Template(small), Template(medium, stride=2)

    def _rank(self, alignment: Alignment) -> float:
        penalty = _ODDNESS_PENALTY * oddness(alignment.placement, self._still.picture)
        return (alignment.cost + _NOISE) * (1 + penalty)


def _placed(viewed_at: Placement, warp: Doubles) -> Placement:
    """The placement of a frame to which the view made at `viewed_at` is warped."""
    placement = viewed_at @ np.linalg.pinv(warp)
    return np.asarray(placement / placement[2, 2])
