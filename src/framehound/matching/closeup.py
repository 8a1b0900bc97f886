"""Finds the very frame: decoded frames are aligned with the still, one by one, and compared."""

from dataclasses import dataclass

import numpy as np

from framehound.descriptors.keypoints import anchor_size
from framehound.matching.alignment import Template, relief
from framehound.matching.placement import Framing, Placement, corners, framing_of, is_sane
from framehound.matching.sources import Source
from framehound.matching.still import Still, resized
from framehound.records.arrays import Floats, Pixels

UNRELATED = 1.15  # The cost from which two pictures have hardly anything in common.

_FINE_PIXELS = 288 * 162
_CLOSE = 0.12  # The cost of a good fit, which is the most that penalties are scaled by.
_DRIFT = 0.15, 0.015, 0.005  # For each size: the change of scale that calls for a new view.
_FINALISTS = 6
_KEPT_BEHIND = 8
_PATIENCE = 4  # Clearly worse frames in a row that end a climb.
_LONGEST_PLATEAU = 12
_NOISE = 0.002  # A difference of cost that means nothing.


@dataclass(frozen=True)
class Alignment:
    """A frame, in gray, with the placement that fits it best. A lower `cost` is a better fit."""

    frame: int
    gray: Pixels
    placement: Placement
    cost: float


class Closeup:
    """One still against some `frames` of one source, starting from a rough placement."""

    def __init__(self, still: Still, source: Source, frames: range, placement: Placement) -> None:
        self._still, self._source, self._frames = still, source, frames
        shape = source.content.width, source.content.height
        available = min(still.source_size(placement).prod(), shape[0] * shape[1])
        quarter = anchor_size(*shape, np.clip(available, _FINE_PIXELS / 3.5, _FINE_PIXELS) / 16)
        self._sizes = [(quarter[0] << level, quarter[1] << level) for level in range(3)]
        self._templates: dict[int, tuple[Placement, Template]] = {}
        self._grays: dict[int, Pixels] = {}
        self.examined: dict[int, Alignment] = {}

    @property
    def best(self) -> Alignment:
        return min(self.examined.values(), key=_cost)

    def examine(self, number: int, placement: Placement, after: int = -1) -> None:
        """Align a frame from `placement`, or from that of the frame `after` if it suits better."""
        before = [self.examined[after].placement] if after in self.examined else []
        self.examined[number] = self._align(number, [*before, placement])

    def climb(self, start: int, placement: Placement) -> None:
        """Align the frames on both sides of `start` for as long as the fit might improve."""
        self.examine(start, placement)
        least = self.examined[start].cost
        for step in (-1, 1):
            number, since_best, worse = start + step, 0, 0
            while number in self._frames and worse < _PATIENCE:
                if since_best >= (_LONGEST_PLATEAU if least < UNRELATED else _PATIENCE):
                    break
                if number not in self.examined:
                    self.examine(number, placement, after=number - step)
                cost = self.examined[number].cost
                since_best = 0 if cost < 0.98 * least else since_best + 1
                worse = worse + 1 + (cost > 3 * least) if cost > 1.3 * least else 0
                least = min(least, cost)
                number += step

    def settle(self) -> tuple[list[Alignment], list[int]]:
        """The finalists after a closer look, the best first, and the frames that fit as well."""
        ranked = sorted(self.examined.values(), key=_cost)
        close = _within(1.6, ranked)
        # In a zoom the rough costs are mostly noise, so the plainest framing always gets a look.
        plainest = min(close, key=lambda rough: self._framing(rough.placement).oddness)
        chosen = {rough.frame: rough for rough in [*close[:_FINALISTS], plainest]}
        finalists = sorted(map(self._refine, chosen.values()), key=_cost)
        tied = _within(1.3, finalists) + _within(1.3, ranked)[_FINALISTS:]
        best = self._untouched(tied) or finalists[0]
        limit = 1.05 * self.examined[best.frame].cost + _NOISE
        runners_up = [other for other in _within(1.3, finalists) if other is not best]
        return [best, *runners_up], [other.frame for other in ranked if other.cost <= limit]

    def _untouched(self, tied: list[Alignment]) -> Alignment | None:
        """Relief is blind to a fade. If the still has one frame's very tones, that is the one."""
        if len(tied) < 2:
            return None
        errors = []
        view = self._still.view(tied[0].placement, *self._sizes[0])
        for alignment in tied:
            gray = resized(alignment.gray, self._sizes[0])
            errors.append(np.minimum(np.abs(view.gray - gray), 6)[view.seen].mean())
        best = int(np.argmin(errors))
        return tied[best] if errors[best] < min(2.0, errors[0] - 0.15) else None

    def _gray(self, number: int) -> Pixels:
        """A step back means decoding from a key frame again, so earlier frames are kept too."""
        if number not in self._grays:
            follows = number - 1 in self._grays or number - 2 in self._grays
            behind = 0 if follows else _KEPT_BEHIND * (1 + 2 * bool(self._grays))
            wanted = range(max(self._frames.start, number - behind), number + 1)
            for frame, picture in zip(wanted, self._source.frames(wanted), strict=True):
                self._grays[frame] = picture.luma(*self._sizes[-1])
        return self._grays[number]

    def _align(self, number: int, guesses: list[Placement]) -> Alignment:
        gray = self._gray(number)
        half = resized(gray, self._sizes[1])
        coarse = relief(resized(half, self._sizes[0]))
        if guesses[1:]:
            guesses.sort(key=lambda guess: self._fit(0, coarse, guess, steps=0)[1])
        rough, _ = self._fit(0, coarse, guesses[0], steps=12 if guesses[1:] else 48)
        return self._outcome(number, *self._fit(1, relief(half), rough, steps=8))

    def _refine(self, rough: Alignment) -> Alignment:
        return self._outcome(
            rough.frame, *self._fit(2, relief(rough.gray), rough.placement, steps=6)
        )

    def _fit(
        self, level: int, frame: Floats, guess: Placement, steps: int
    ) -> tuple[Placement, float]:
        """The placement after some steps at one of the sizes, and its cost.

        Relief depends on scale, so in a zoom an old view would favor the frame it was made for.
        """
        viewed_at, template = self._templates.get(level, (guess, None))
        drift = corners(np.linalg.inv(guess) @ viewed_at) - corners(np.eye(3))
        if (
            template is None
            or np.ptp(drift, axis=0).max() > _DRIFT[level]
            or np.abs(drift).max() > 0.1
        ):
            template = Template(
                self._still.view(guess, *self._sizes[level]), stride=2 if level else 1
            )
            viewed_at, _ = self._templates[level] = guess, template
        warp = template.align(frame, np.linalg.inv(guess) @ viewed_at, steps)
        placement = viewed_at @ np.linalg.inv(warp)
        if not is_sane(placement):
            return guess, 2.0
        return placement / placement[2, 2], template.cost(frame, warp)

    def _outcome(self, frame: int, placement: Placement, cost: float) -> Alignment:
        cost += _NOISE + self._framing(placement).penalty * min(cost + _NOISE, _CLOSE)
        return Alignment(frame, self._grays[frame], placement, cost)

    def _framing(self, placement: Placement) -> Framing:
        return framing_of(placement, self._still.picture)


def _cost(alignment: Alignment) -> float:
    return alignment.cost


def _within(factor: float, ranked: list[Alignment]) -> list[Alignment]:
    return [other for other in ranked if other.cost < factor * ranked[0].cost + _NOISE]
