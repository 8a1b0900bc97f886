"""Colors in given shares, and colors in given places."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from framehound.descriptors.color_histogram import color_cube, cube_cells
from framehound.descriptors.color_layout import GRID
from framehound.descriptors.color_names import color_difference, color_likeness
from framehound.descriptors.color_spaces import to_lab
from framehound.descriptors.palette import colors_and_shares
from framehound.media.pictures import read_picture
from framehound.records.arrays import Floats, Integers, Pixels
from framehound.records.errors import UsageError
from framehound.records.queries import PictureSource, share_of

_LEVELS = 32
_SKETCH_LEVELS = 16
_SAMPLES_ACROSS_A_CELL = 8
_BLANK_PAPER = 250
# The ΔE at which a cell counts half. It is wide: nobody paints a sky in its exact blue.
_SKETCH_TOLERANCE = 22.0
_ITEM = re.compile(r"(?P<before>[\d.]+\s*%)?\s*(?P<color>.*?)(?:[\s=:]+(?P<after>[\d.]+\s*%?))?")


class WantedColor(NamedTuple):
    """How well each cell of the color cube fits, and the share wanted. `or_more` allows excess."""

    likeness: Floats
    share: float
    or_more: bool


def wanted_colors(colors: str | Mapping[str, float | None]) -> list[WantedColor]:
    """Read "orange 30%, #1040a0 50%". Colors without a share divide the rest among them."""
    pairs = _parsed(colors) if isinstance(colors, str) else list(colors.items())
    given = [share for _, share in pairs if share is not None]
    if not pairs or not all(share > 0 for share in given) or sum(given) > 1.005:
        raise UsageError(f"the shares in {colors!r} must be above 0, and at most 100% together")
    rest = max((1 - sum(given)) / max(len(pairs) - len(given), 1), 0.01)
    return [WantedColor(_likeness(color), share or rest, share is None) for color, share in pairs]


def share_scores(wanted: list[WantedColor], palettes: Floats) -> Floats:
    """How nearly each palette has the wanted shares: the weighted geometric mean of their fits.

    So every color must be there. Too much of one counts half as badly as too little.
    """
    colors, shares = colors_and_shares(palettes)
    cells, total = cube_cells(colors, _LEVELS), sum(color.share for color in wanted)
    scores = np.ones(len(palettes), np.float32)
    for color in wanted:
        ratio = np.vecdot(color.likeness.take(cells), shares).clip(1e-4) / color.share
        fit = np.minimum(ratio, 1 if color.or_more else ratio**-0.5)
        scores *= fit ** (color.share / total)
    return scores


class Sketch:
    """Painted areas on a transparent or white canvas, which is stretched over each picture."""

    def __init__(self, source: PictureSource) -> None:
        self._cells, colors, cover = _painted_cells(source)
        lab = to_lab(colors)[:, np.newaxis]
        self._log_fits = np.log(_fit(color_difference(lab, _cube(_SKETCH_LEVELS))))
        # A cell weighs less, the more share its color, so a subject counts against its background.
        weights = np.square(cover) / np.sqrt(_fit(color_difference(lab, lab[:, 0])) @ cover)
        self._weights = weights / weights.sum()

    def scores(self, grids: Floats) -> Floats:
        """The geometric mean of how well the painted cells fit those of each color grid."""
        cubes = cube_cells(grids.astype(np.uint8).reshape(len(grids), -1, 3), _SKETCH_LEVELS)
        rows = np.arange(len(self._cells)) * _SKETCH_LEVELS**3
        logs = self._log_fits.take(cubes.take(self._cells, axis=1) + rows)
        scores: Floats = np.exp(logs @ self._weights)
        return scores


def _painted_cells(source: PictureSource) -> tuple[Integers, Pixels, Floats]:
    """The cells of the grid that hold paint, its mean color in each, and the share it covers."""
    side = GRID * _SAMPLES_ACROSS_A_CELL
    picture = read_picture(source, 2 * side)
    # Samples, not means, so that the paper does not mix into the paint.
    at = np.ix_(*((2 * np.arange(side) + 1) * size // (2 * side) for size in picture.rgb.shape[:2]))
    rgb = picture.rgb[at]
    painted = rgb.min(axis=2) < _BLANK_PAPER if picture.alpha is None else picture.alpha[at] > 127
    if not painted.any():
        raise UsageError("the sketch is blank: transparent areas, or else white ones, do not count")
    paint = np.dstack([rgb, np.ones_like(painted)]) * painted[..., np.newaxis]
    means = paint.reshape(GRID, -1, GRID, side // GRID, 4).mean(axis=(1, 3)).reshape(-1, 4)
    cells = np.flatnonzero(means[:, 3])
    colors, cover = means[cells, :3] / means[cells, 3:], means[cells, 3]
    return cells, np.rint(colors).astype(np.uint8), cover.astype(np.float32)


def _fit(differences: Floats) -> Floats:
    fits: Floats = 1 / (1 + np.square(differences / _SKETCH_TOLERANCE))
    return fits


def _parsed(text: str) -> list[tuple[str, float | None]]:
    pairs = []
    for item in filter(None, map(str.strip, re.split(r",(?![^(]*\))|\band\b", text))):
        parts = _ITEM.fullmatch(item)
        share = parts and (parts["before"] or parts["after"])
        try:
            pairs.append((parts["color"] if parts else item, share_of(share) if share else None))
        except ValueError:
            raise UsageError(f"{share!r} is not a share: write it as 30% or 0.3") from None
    return pairs


@lru_cache(maxsize=64)
def _likeness(color: str) -> Floats:
    return color_likeness(color, _cube(_LEVELS))


@cache
def _cube(levels: int) -> Floats:
    return to_lab(color_cube(levels))
