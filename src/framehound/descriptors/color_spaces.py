"""sRGB pixels in other color spaces."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from framehound.descriptors.inputs import checked_picture
from framehound.pixels.color import rgb_to_ycbcr
from framehound.records.arrays import Floats, Pixels

_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4).astype(
    np.float32
)
_XYZ = np.array(
    [
        [0.412453, 0.357580, 0.180423],
        [0.212671, 0.715160, 0.072169],
        [0.019334, 0.119193, 0.950227],
    ],
    np.float32,
)
_WHITE = _XYZ.sum(axis=1)
_LAB = np.array([[0, 116, 0], [500, -500, 0], [0, 200, -200]], np.float32)
_LUMA = (0.299, 0.587, 0.114)
_YIQ = np.array([_LUMA, [0.5959, -0.2746, -0.3213], [0.2115, -0.5227, 0.3112]], np.float32)
_YCBCR = np.array([_LUMA, [-0.168736, -0.331264, 0.5], [0.5, -0.418688, -0.081312]], np.float32)


def to_rgb(rgb: Pixels) -> Floats:
    """Red, green and blue from 0 to 1."""
    return np.divide(rgb, 255, dtype=np.float32)


def to_cmy(rgb: Pixels) -> Floats:
    """Cyan, magenta and yellow from 0 to 1."""
    return to_rgb(255 - rgb)


def to_intensity(rgb: Pixels) -> Floats:
    """BT.601 luma from 0 to 1, as a last axis of length 1."""
    return _mixed(to_rgb(rgb), _YIQ[:1])


def to_gray(picture: Pixels) -> Pixels:
    """The luma of an RGB picture in whole levels. A gray plane stays as it is."""
    picture = checked_picture(picture, ("RGB", "gray"))
    return picture if picture.ndim == 2 else rgb_to_ycbcr(picture)[0]


def to_yiq(rgb: Pixels) -> Floats:
    """NTSC's luma and two chroma axes."""
    return _mixed(to_rgb(rgb), _YIQ)


def to_ycbcr(rgb: Pixels) -> Floats:
    """BT.601 luma from 0 to 1, and chroma from -0.5 to 0.5."""
    return _mixed(to_rgb(rgb), _YCBCR)


def to_xyz(rgb: Pixels) -> Floats:
    """CIE XYZ under D65, with white at Y = 1."""
    return _mixed(_LINEAR.take(rgb), _XYZ)


def to_chromaticity(rgb: Pixels) -> Floats:
    """CIE x and y. Black has the chromaticity of white."""
    xyz = to_xyz(rgb) + _WHITE * np.float32(1e-9)
    chromaticity: Floats = xyz[..., :2] / xyz.sum(axis=-1, keepdims=True)
    return chromaticity


def to_lab(rgb: Pixels) -> Floats:
    """CIE L*a*b* under D65, in which distance follows perceived difference."""
    relative = _mixed(_LINEAR.take(rgb), _XYZ / _WHITE[:, np.newaxis])
    compressed = np.where(relative > 0.008856, np.cbrt(relative), 7.787 * relative + 16 / 116)
    lab = _mixed(compressed, _LAB)
    lab[..., 0] -= 16
    return lab


def to_hsv(rgb: Pixels) -> Floats:
    """Hue, saturation and value, each from 0 to 1."""
    hue, lowest, highest = _hue_and_extremes(rgb)
    return np.stack([hue, (highest - lowest) / np.maximum(highest, 1e-6), highest], axis=-1)


def to_hls(rgb: Pixels) -> Floats:
    """Hue, lightness and saturation, each from 0 to 1."""
    hue, lowest, highest = _hue_and_extremes(rgb)
    room = np.maximum(1 - np.abs(highest + lowest - 1), 1e-6)
    return np.stack([hue, (highest + lowest) / 2, (highest - lowest) / room], axis=-1)


def _mixed(channels: Floats, matrix: Floats) -> Floats:
    return (channels.reshape(-1, 3) @ matrix.T).reshape(*channels.shape[:-1], len(matrix))


def _hue_and_extremes(rgb: Pixels) -> tuple[Floats, Floats, Floats]:
    red, green, blue = np.moveaxis(to_rgb(rgb), -1, 0)
    highest = np.maximum(np.maximum(red, green), blue)
    lowest = np.minimum(np.minimum(red, green), blue)
    spread = np.maximum(highest - lowest, 1e-6)
    sixths = np.select(
        [highest == red, highest == green],
        [(green - blue) / spread, 2 + (blue - red) / spread],
        4 + (red - green) / spread,
    )
    return sixths / 6 % 1, lowest, highest


class ColorSpace(NamedTuple):
    """A conversion, the range that sRGB fills on each axis, and the usual number of bins."""

    convert: Callable[[Pixels], Floats]
    ranges: tuple[tuple[float, float], ...]
    bins: tuple[int, ...]


_CUBE = ((0.0, 1.0),) * 3

COLOR_SPACES = {
    "rgb": ColorSpace(to_rgb, _CUBE, (8, 8, 8)),
    "hsv": ColorSpace(to_hsv, _CUBE, (16, 4, 4)),
    "hls": ColorSpace(to_hls, _CUBE, (16, 4, 4)),
    "ycbcr": ColorSpace(to_ycbcr, ((0, 1), (-0.5, 0.5), (-0.5, 0.5)), (4, 15, 15)),
    "yiq": ColorSpace(to_yiq, ((0, 1), (-0.596, 0.596), (-0.523, 0.523)), (4, 15, 15)),
    "cmy": ColorSpace(to_cmy, _CUBE, (8, 8, 8)),
    "xyz": ColorSpace(to_xyz, ((0, 0.951), (0, 1), (0, 1.089)), (8, 8, 8)),
    "chromaticity": ColorSpace(to_chromaticity, ((0.15, 0.64), (0.06, 0.6)), (16, 16)),
    "intensity": ColorSpace(to_intensity, ((0, 1),), (32,)),
    "lab": ColorSpace(to_lab, ((0, 100), (-100, 100), (-108, 108)), (4, 15, 15)),
}
