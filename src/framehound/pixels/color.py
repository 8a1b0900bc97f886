"""Convert between RGB and YCbCr. Framehound's own YCbCr is JPEG's: BT.601 at full range."""

from functools import cache

import numpy as np

from framehound.kernels import kernel
from framehound.records.arrays import Floats, Pixels
from framehound.records.errors import UsageError

# The shares of red and of blue in luma.
LumaWeights = tuple[float, float]
BT601: LumaWeights = (0.299, 0.114)
BT709: LumaWeights = (0.2126, 0.0722)
BT2020: LumaWeights = (0.2627, 0.0593)


def rgb_to_ycbcr(rgb: Pixels) -> Pixels:
    """Turn (height, width, 3) RGB into (3, height, width) planes of Y, Cb and Cr."""
    if rgb.ndim != 3 or rgb.shape[2] != 3:
        raise UsageError(f"expected an RGB array of shape (height, width, 3), not {rgb.shape}")
    planes = np.empty((3, *rgb.shape[:2]), np.uint8)
    _encode_pixels(np.require(rgb, np.uint8, ["C", "W"]).reshape(-1), planes.reshape(3, -1))
    return planes


def ycbcr_to_rgb(planes: Pixels) -> Pixels:
    """Turn (3, height, width) planes of Y, Cb and Cr into (height, width, 3) RGB."""
    return decode_to_rgb(planes.astype(np.float32, order="C"), decoding_matrix(BT601))


@cache
def decoding_matrix(weights: LumaWeights, full_range: bool = True, bits: int = 8) -> Floats:
    """The 3x4 affine map from stored Y, Cb and Cr to R, G and B between 0 and 255."""
    red, blue = weights
    green = 1 - red - blue
    to_rgb = np.array(
        [
            [1, 0, 2 * (1 - red)],
            [1, -2 * blue * (1 - blue) / green, -2 * red * (1 - red) / green],
            [1, 2 * (1 - blue), 0],
        ]
    )
    step = 2 ** (bits - 8)
    spans = np.full(3, 2**bits - 1) if full_range else np.array([219, 224, 224]) * step
    zeros = np.array([0 if full_range else 16, 128, 128]) * step
    scaled = to_rgb * 255 / spans
    return np.column_stack([scaled, -scaled @ zeros]).astype(np.float32)


def decode_to_rgb(planes: Floats, matrix: Floats) -> Pixels:
    """Apply a decoding matrix to (3, height, width) planes."""
    rgb = np.empty((*planes.shape[1:], 3), np.uint8)
    _decode_pixels(planes.reshape(3, -1), matrix, rgb.reshape(-1))
    return rgb


@kernel
def recode(planes: Floats, matrix: Floats, out: Pixels) -> None:
    """Turn (3, height, width) planes into Framehound's YCbCr, clipped as a screen clips them."""
    source, target = planes.reshape(3, -1), out.reshape(3, -1)
    rows = _rows_of(matrix)
    for i in range(source.shape[1]):
        red, green, blue = _decode(source[0, i], source[1, i], source[2, i], rows)
        target[0, i], target[1, i], target[2, i] = _encode(red, green, blue)


@kernel
def _encode_pixels(rgb: Pixels, planes: Pixels) -> None:
    for i in range(planes.shape[1]):
        red, green = np.float32(rgb[3 * i]), np.float32(rgb[3 * i + 1])
        planes[0, i], planes[1, i], planes[2, i] = _encode(red, green, np.float32(rgb[3 * i + 2]))


@kernel
def _decode_pixels(planes: Floats, matrix: Floats, rgb: Pixels) -> None:
    rows = _rows_of(matrix)
    for i in range(planes.shape[1]):
        red, green, blue = _decode(planes[0, i], planes[1, i], planes[2, i], rows)
        rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2] = _level(red), _level(green), _level(blue)


_Row = tuple[np.float32, np.float32, np.float32, np.float32]


@kernel
def _rows_of(m: Floats) -> tuple[_Row, _Row, _Row]:
    """A matrix as plain numbers, which a loop can keep in registers."""
    return (
        (m[0, 0], m[0, 1], m[0, 2], m[0, 3]),
        (m[1, 0], m[1, 1], m[1, 2], m[1, 3]),
        (m[2, 0], m[2, 1], m[2, 2], m[2, 3]),
    )


@kernel
def _decode(
    y: np.float32, cb: np.float32, cr: np.float32, rows: tuple[_Row, _Row, _Row]
) -> tuple[np.float32, np.float32, np.float32]:
    red, green, blue = rows
    return (
        _clip(red[0] * y + red[2] * cr + red[3]),
        _clip(green[0] * y + green[1] * cb + green[2] * cr + green[3]),
        _clip(blue[0] * y + blue[1] * cb + blue[3]),
    )


@kernel
def _encode(
    red: np.float32, green: np.float32, blue: np.float32
) -> tuple[np.uint8, np.uint8, np.uint8]:
    y = np.float32(0.299) * red + np.float32(0.587) * green + np.float32(0.114) * blue
    cb = (blue - y) * np.float32(1 / 1.772) + np.float32(128)
    cr = (red - y) * np.float32(1 / 1.402) + np.float32(128)
    return _level(y), _level(_clip(cb)), _level(_clip(cr))


@kernel
def _clip(value: np.float32) -> np.float32:
    value = value if value > np.float32(0) else np.float32(0)
    return value if value < np.float32(255) else np.float32(255)


@kernel
def _level(value: np.float32) -> np.uint8:
    return np.uint8(np.int32(value + np.float32(0.5)))
