"""How well a still fits stored miniatures, which takes no decoding."""

from typing import Literal, NamedTuple

import numpy as np

from framehound.descriptors.miniatures import MINIATURE_SHAPE
from framehound.matching.placement import Placement, is_sane
from framehound.matching.signs import middle_of
from framehound.matching.still import Still, View
from framehound.records.arrays import Floats, Mask, Pixels

Slack = Literal["none", "shift and scale", "homography"]  # How a placement may be wrong.

GRID_SIZE = 64, 36
_FEWEST_CELLS = 20

_ROWS, _COLUMNS = MINIATURE_SHAPE
_Y, _X = np.meshgrid(
    *((np.arange(n, dtype=np.float32) - (n - 1) / 2) / 32 for n in (36, 64)), indexing="ij"
)
_CENTERING = np.array([[2, 0, -1], [0, 36 / 32, -18 / 32], [0, 0, 1]])  # Shares to _X and _Y.


class Fit(NamedTuple):
    """Each miniature's misfit: from 0 for a perfect fit to about 1 for none."""

    misfits: Floats
    seen: Mask
    residuals: Floats  # Of the best miniature, for each cell, on the scale of the misfits.
    factors: Floats  # Of the basis, for the best miniature.


def cells(grids: Floats) -> Floats:
    """The means of the 4 x 4 cells of one grid or many, flattened as miniatures are."""
    rows = grids.reshape(-1, _ROWS, 4, 4 * _COLUMNS).sum(axis=2)
    return np.asarray(rows.reshape(-1, _ROWS * _COLUMNS, 4) @ np.full(4, 1 / 16, np.float32))


def whole_cells(seen: Mask) -> Mask:
    return np.asarray(cells(seen.astype(np.float32))[0] > 0.99)


class Sketch:
    """A still at a miniature's size, with the ways in which it may differ from its source.

    These are a tone curve, uneven light, and a slightly wrong placement. Each is a column of a
    basis, so one projection fits all of them to every frame at once.
    """

    def __init__(self, view: View, slack: Slack) -> None:
        self.seen = whole_cells(view.seen)
        gray = view.gray - view.gray[view.seen].mean() if view.seen.any() else view.gray
        down, across = np.gradient(gray)
        columns = [gray, np.ones_like(gray), gray * gray / 128, gray**3 / 128**2]
        columns += [(view.gray > 240).astype(np.float32), gray * _X, gray * _Y, _X, _Y]
        inward = -(across * _X + down * _Y)
        moves = [] if slack == "none" else [across, down, inward]
        if slack == "homography":
            moves = [across * _X, across * _Y, across, down * _X, down * _Y, down]
            moves += [inward * _X, inward * _Y]
        self._basis = cells(np.stack(columns + moves))[:, self.seen].T

    @classmethod
    def of(cls, still: Still, placement: Placement, slack: Slack = "shift and scale") -> "Sketch":
        return cls(still.view(placement, *GRID_SIZE), slack)

    def fit(self, miniatures: Pixels) -> Fit:
        """Cells that the best frame cannot explain, as under a caption, are weighed down."""
        if len(self._basis) < _FEWEST_CELLS:
            return Fit(
                np.ones(len(miniatures), np.float32),
                np.zeros_like(self.seen),
                *np.ones((2, len(self.seen)), np.float32),
            )
        frames = miniatures.reshape(len(miniatures), -1)[:, self.seen].astype(np.float32)
        # A first fit that trusted the edges would bend to a banner, and never see it as one.
        middle = middle_of(self.seen.reshape(MINIATURE_SHAPE)).ravel()[self.seen]
        weights = np.where(middle, np.float32(1), np.float32(0.03))
        for _ in range(3):
            factors, residuals = self._residuals(frames, weights)
            misfits = np.sqrt(np.square(residuals) @ weights / weights.sum())
            best = residuals[misfits.argmin()]
            weights = 1 / (1 + np.square(best / (4 * np.median(np.abs(best)) + 0.01))) ** 2
        spread = np.zeros(len(self.seen), np.float32)
        spread[self.seen] = best
        return Fit(misfits, self.seen, spread, factors[misfits.argmin()])

    def _residuals(self, frames: Floats, weights: Floats) -> tuple[Floats, Floats]:
        """Each frame's factors, and what they leave, against the contrast that is explained."""
        weighted = self._basis * weights[:, None]
        normal = (weighted.T @ self._basis).astype(np.float64)
        # Everything but gain and offset is held back a little, so that it cannot fit just anything.
        restraint = np.diag(normal) * np.array([0, 0, *[0.02] * (len(normal) - 2)]) + 1e-3
        solver = np.linalg.solve(normal + np.diag(restraint), weighted.T).astype(np.float32)
        factors = frames @ solver.T
        gray = self._basis[:, 0]
        mean = gray @ weights / weights.sum()
        contrast = np.sqrt(np.square(gray - mean) @ weights / weights.sum())
        explained = np.maximum(factors[:, :1], 0) * contrast
        noise = np.float32(0.2) ** 2
        residuals = frames - factors @ self._basis.T
        return factors, np.asarray(
            np.copysign(np.sqrt(np.square(residuals) + noise), residuals) / (explained + 0.2)
        )


def refined(still: Still, placement: Placement, miniature: Pixels) -> Placement:
    """The placement, moved to where the still fits this miniature best."""
    for _ in range(3):
        fit = Sketch.of(still, placement, "homography").fit(miniature[None])
        if fit.misfits[0] > 0.6:
            break
        step = np.append(fit.factors[-8:] / (32 * fit.factors[0]), 0).reshape(3, 3)
        moved = placement @ np.linalg.inv(_CENTERING) @ (np.eye(3) + step) @ _CENTERING
        placement = moved if is_sane(moved) else placement
    return placement
