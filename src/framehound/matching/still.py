"""A picture that is being looked for."""

from functools import cached_property
from typing import NamedTuple, TypeVar, cast

import cv2
import numpy as np

from framehound.descriptors.keypoints import ANCHOR_PIXELS, Keypoints, anchor_size, find_keypoints
from framehound.matching.placement import Placement, Rectangle, corners, to_pixels
from framehound.pixels.scale import shrink
from framehound.records.arrays import Doubles, Floats, Mask, Pixels

Gray = TypeVar("Gray", Pixels, Floats)

# Keypoints are sought at this many times an anchor's pixels, so that the source may fill as
# little as an eighth of the still.
_SEARCH_PIXELS = 8 * ANCHOR_PIXELS
_KEYPOINTS = 1200
_FLAT = 2.0  # The gray level deviation of a picture with nothing in it.
_BAR_NOISE = 10
_THICKEST_BAR = 0.39  # As around a film in 2.39:1 on an upright phone.


class View(NamedTuple):
    """A still, redrawn as the source frame would show it. `seen` is where it has picture."""

    gray: Floats
    seen: Mask


class Still:
    """A gray picture, with what is derived from it on demand."""

    def __init__(self, gray: Pixels) -> None:
        self.gray = gray
        self.height, self.width = gray.shape
        self._reduced: dict[tuple[int, int], Floats] = {}

    @cached_property
    def picture(self) -> Rectangle:
        """The part inside any bars, whatever their color."""
        top, bottom = _bars(self.gray)
        left, right = _bars(self.gray[top : self.height - bottom].T)
        return (
            left / self.width,
            top / self.height,
            1 - right / self.width,
            1 - bottom / self.height,
        )

    @property
    def is_featureless(self) -> bool:
        """Whether there is nothing in it, or nothing but a caption or a logo at the edge."""
        middle = self.gray[self.height // 5 :, self.width // 10 :]
        middle = middle[: max(1, self.height * 11 // 20), : max(1, self.width * 4 // 5)]
        return min(self.gray.shape) < 16 or float(cv2.meanStdDev(middle)[1][0, 0]) < _FLAT

    @cached_property
    def keypoints(self) -> Keypoints:
        pixels = min(_SEARCH_PIXELS, max(self.gray.size, 3 * ANCHOR_PIXELS))
        size = anchor_size(self.width, self.height, pixels)
        if pixels > self.gray.size:
            return find_keypoints(resized(self.gray, size), 400)
        return find_keypoints(shrink(self.gray, *size), _KEYPOINTS)

    def source_size(self, placement: Placement) -> Doubles:
        """How many of the still's pixels the source's width and height measure."""
        top_left, top_right, _, bottom_left = corners(placement) * [self.width, self.height]
        return np.asarray(np.hypot(*np.transpose([top_right - top_left, bottom_left - top_left])))

    def view(self, placement: Placement, width: int, height: int) -> View:
        """The still as the source's frame of this size. Each pixel is the mean of its area."""
        # Warp at twice the size wanted, from a copy that has about that resolution.
        surplus = min(self.source_size(placement) / [2 * width, 2 * height])
        reduced = self._reduced_by(2 ** (max(0, np.floor(2 * np.log2(surplus))) / 2))
        matrix = to_pixels(*reduced.shape[::-1]) @ placement
        doubled = cv2.warpPerspective(
            reduced,
            matrix @ np.linalg.inv(to_pixels(2 * width, 2 * height)),
            (2 * width, 2 * height),
            flags=cv2.WARP_INVERSE_MAP | (cv2.INTER_CUBIC if surplus < 1 else cv2.INTER_LINEAR),
            borderMode=cv2.BORDER_REPLICATE,
        )
        gray = cv2.resize(doubled, (width, height), interpolation=cv2.INTER_AREA)
        return View(np.asarray(gray, np.float32), seen_in(placement, self.picture, width, height))

    def reframed(self, placement: Placement) -> "Still":
        """The part that `placement` marks, straightened."""
        width, height = self.source_size(placement)
        size = anchor_size(width, height, min(width * height, _SEARCH_PIXELS / 2))
        return Still(self.view(placement, *size).gray.clip(0, 255).round().astype(np.uint8))

    def _reduced_by(self, factor: float) -> Floats:
        size = max(1, round(self.width / factor)), max(1, round(self.height / factor))
        if size not in self._reduced:
            self._reduced[size] = shrink(self.gray, *size).astype(np.float32)
        return self._reduced[size]


def resized(gray: Gray, size: tuple[int, int]) -> Gray:
    """OpenCV's area method leaves a seam wherever it enlarges, even by one row."""
    enlarges = size[0] > gray.shape[1] or size[1] > gray.shape[0]
    method = cv2.INTER_CUBIC if enlarges else cv2.INTER_AREA
    return cast(Gray, cv2.resize(gray, size, interpolation=method))


def seen_in(placement: Placement, picture: Rectangle, width: int, height: int) -> Mask:
    """The pixels of a source frame whose centers land inside `picture`."""
    matrix = (placement @ np.linalg.inv(to_pixels(width, height))).astype(np.float32)
    columns, rows = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
    x, y, depth = (a * columns + (b * rows + c) for a, b, c in matrix)
    left, top, right, bottom = picture
    return np.asarray(
        (x > left * depth) & (x < right * depth) & (y > top * depth) & (y < bottom * depth)
    )


def _bars(lines: Pixels) -> tuple[int, int]:
    """How many lines at the start and at the end are bars: flat, alike, and about as thick."""
    sampled = lines[:, :: max(1, lines.shape[1] // 64)]
    color = int(sampled[0, 0])
    # A subtitle or a logo may lie on a bar, so most of a line decides.
    off_color = (np.abs(sampled.astype(np.int16) - color) > _BAR_NOISE).mean(axis=1)
    filled = np.flatnonzero(off_color > 0.6)
    if not len(filled):
        return 0, 0
    thickness = min(filled[0], len(lines) - 1 - filled[-1])
    inner = off_color[max(0, thickness - 3)], off_color[-1 - max(0, thickness - 3)]
    has_edge = min(inner) < 0.1 and 0.01 < thickness / len(lines) < _THICKEST_BAR
    return (int(thickness), int(thickness)) if has_edge else (0, 0)
