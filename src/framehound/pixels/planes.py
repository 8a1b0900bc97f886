"""Read a decoder's Y, Cb and Cr planes in place: average first, convert the small result."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from framehound.pixels.bars import find_content
from framehound.pixels.color import (
    BT601,
    LumaWeights,
    decode_to_rgb,
    decoding_matrix,
    recode,
    rgb_to_ycbcr,
)
from framehound.pixels.scale import Area, Cells, average_planes, cells_of, fitted_size, shrink
from framehound.pixels.tone import Gamut, Transfer, tone_map
from framehound.records.arrays import Floats, Pixels

_TONE_MAPPED_WIDTH = 256


class Orientation(NamedTuple):
    """How to stand a stored picture upright: swap its axes first, then flip."""

    transpose: bool = False
    flip_x: bool = False
    flip_y: bool = False


UPRIGHT = Orientation()


@dataclass(frozen=True)
class Layout:
    """What the numbers in a frame's planes mean. The default is Framehound's own YCbCr."""

    columns: int
    rows: int
    pixel_aspect: float = 1.0
    orientation: Orientation = UPRIGHT
    chroma_step: tuple[int, int] = (1, 1)  # Luma columns and rows for each chroma sample.
    bits: int = 8
    full_range: bool = True
    weights: LumaWeights = BT601
    transfer: Transfer = "sdr"
    gamut: Gamut = "srgb"

    @cached_property
    def shown_size(self) -> tuple[int, int]:
        width = max(1, round(self.columns * self.pixel_aspect))
        return (self.rows, width) if self.orientation.transpose else (width, self.rows)

    @cached_property
    def whole(self) -> Area:
        return 0.0, 0.0, float(self.columns), float(self.rows)

    @cached_property
    def matrix(self) -> Floats:
        return decoding_matrix(self.weights, self.full_range, self.bits)

    @cached_property
    def gray_scale(self) -> tuple[float, float]:
        """The stored luma of black, and the size of one of 255 gray levels."""
        level = 1 / float(self.matrix[0, 0])
        return (0.0 if self.full_range else 16.0 * 2 ** (self.bits - 8)), level

    @cached_property
    def is_srgb(self) -> bool:
        return self.transfer == "sdr" and self.gamut == "srgb"


class PlanarFrame:
    """A `Frame` for three contiguous planes, whose rows may end in padding."""

    def __init__(self, planes: Sequence[NDArray[Any]], layout: Layout) -> None:
        self._planes = tuple(planes)
        self._layout = layout

    @property
    def width(self) -> int:
        return self._layout.shown_size[0]

    @property
    def height(self) -> int:
        return self._layout.shown_size[1]

    def grid(self, out: Pixels) -> None:
        self._fill(self._layout.whole, out)

    def content_grid(self, out: Pixels) -> bool:
        layout = self._layout
        box = find_content(self._planes[0], layout.columns, *layout.gray_scale)
        if box == layout.whole:
            return False
        self._fill(box, out)
        return True

    def luma(self, width: int, height: int) -> Pixels:
        layout = self._layout
        if layout.is_srgb and layout.weights == BT601:
            black, level = layout.gray_scale
            means = self._means(layout.whole, width, height, 1)[0]
            gray: Floats = np.clip(means / level + (0.5 - black / level), 0, 255)
            return gray.astype(np.uint8)
        # Under other weights, a color's luma differs, and only all three planes give ours.
        planes = np.empty((3, height, width), np.uint8)
        self._fill(layout.whole, planes)
        luma: Pixels = planes[0]
        return luma

    def rgb(self, longest: int | None = None) -> Pixels:
        size = fitted_size(self.width, self.height, longest)
        return self._to_rgb(self._means(self._layout.whole, *size))

    def _fill(self, area: Area, out: Pixels) -> None:
        _, height, width = out.shape
        if self._layout.is_srgb and out.flags.c_contiguous:
            recode(self._means(area, width, height), self._layout.matrix, out)
            return
        # A tone curve bends too much to be applied to the means of large cells.
        finer = 1 if self._layout.transfer == "sdr" else max(1, _TONE_MAPPED_WIDTH // width)
        planes = rgb_to_ycbcr(self._to_rgb(self._means(area, finer * width, finer * height)))
        out[:] = [shrink(plane, width, height) for plane in planes]

    def _to_rgb(self, means: Floats) -> Pixels:
        layout = self._layout
        if layout.is_srgb:
            return decode_to_rgb(means, layout.matrix)
        return tone_map(means, layout.matrix, layout.transfer, layout.gamut)

    def _means(self, area: Area, width: int, height: int, planes: int = 3) -> Floats:
        """The upright (planes, height, width) means of a stored area, in the stored coding."""
        turn = self._layout.orientation
        columns, rows = (height, width) if turn.transpose else (width, height)
        means = np.empty((planes, rows, columns), np.float32)
        cells = _cells(area, self._layout.chroma_step, columns, rows, self._planes[0].itemsize)
        average_planes(self._planes, *cells, means)
        return means if turn == UPRIGHT else _stand_upright(means, turn)


@lru_cache(maxsize=64)
def _cells(area: Area, chroma_step: tuple[int, int], *shape: int) -> tuple[Cells, Cells]:
    (left, top, right, bottom), (x, y) = area, chroma_step
    return cells_of(area, *shape), cells_of((left / x, top / y, right / x, bottom / y), *shape)


def _stand_upright(planes: Floats, turn: Orientation) -> Floats:
    turned = planes.transpose(0, 2, 1) if turn.transpose else planes
    return np.ascontiguousarray(turned[:, :: -1 if turn.flip_y else 1, :: -1 if turn.flip_x else 1])
