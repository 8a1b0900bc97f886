"""What every analysis sees of a video frame or a photo: upright sRGB, at the size it asks for."""

from functools import cached_property
from typing import Protocol

import numpy as np

from framehound.pixels.color import rgb_to_ycbcr
from framehound.pixels.planes import Layout, PlanarFrame
from framehound.pixels.scale import fitted_size, shrink
from framehound.records.arrays import Pixels

GRID_WIDTH, GRID_HEIGHT = 64, 36
GRID_SHAPE = (3, GRID_HEIGHT, GRID_WIDTH)


class Frame(Protocol):
    """A picture as a player or viewer shows it: upright, with square pixels, in sRGB."""

    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...

    def grid(self, out: Pixels) -> None:
        """Fill `out`, of `GRID_SHAPE`, with the picture's area means as Y, Cb and Cr planes."""

    def content_grid(self, out: Pixels) -> bool:
        """The same inside the black bars. If there are none, leave `out` and return False."""

    def luma(self, width: int, height: int) -> Pixels:
        """The picture in gray, at exactly this size."""

    def rgb(self, longest: int | None = None) -> Pixels:
        """The picture in its own shape, with no side over `longest`."""


class RgbFrame:
    """A `Frame` for a (height, width, 3) array of sRGB."""

    def __init__(self, rgb: Pixels) -> None:
        self._rgb = rgb
        self.height: int = rgb.shape[0]
        self.width: int = rgb.shape[1]

    @cached_property
    def _planar(self) -> PlanarFrame:
        size = self.width, self.height
        return PlanarFrame(list(rgb_to_ycbcr(self._rgb)), Layout(*size))

    def grid(self, out: Pixels) -> None:
        self._planar.grid(out)

    def content_grid(self, out: Pixels) -> bool:
        return self._planar.content_grid(out)

    def luma(self, width: int, height: int) -> Pixels:
        return self._planar.luma(width, height)

    def rgb(self, longest: int | None = None) -> Pixels:
        size = fitted_size(self.width, self.height, longest)
        if size == (self.width, self.height):
            return np.ascontiguousarray(self._rgb)
        return shrink(self._rgb, *size)
