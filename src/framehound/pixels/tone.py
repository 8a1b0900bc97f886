"""Bring wide-gamut and high-dynamic-range video to sRGB (ITU-R BT.2100, BT.2087, BT.2408)."""

from functools import cache
from typing import Literal

import numpy as np

from framehound.pixels.color import BT2020
from framehound.records.arrays import Doubles, Floats, Pixels

Transfer = Literal["sdr", "pq", "hlg"]
Gamut = Literal["srgb", "p3", "bt2020"]

_STEPS = 4095  # Of the tables that stand in for the curves.
_WHITE_NITS = 203  # HDR's diffuse white, which becomes sRGB's white.
_HLG_PEAK_NITS = 1000
_HLG_GAMMA = 1.2
_KNEE = 0.7  # Light above this share of white is compressed, so that highlights keep detail.

_TO_SRGB = {
    "srgb": np.eye(3),
    "p3": np.array([[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0982]]),
    "bt2020": np.array(
        [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]]
    ),
}


def tone_map(planes: Floats, matrix: Floats, transfer: Transfer, gamut: Gamut) -> Pixels:
    """Turn (3, height, width) YCbCr planes with their decoding matrix into an sRGB picture."""
    rgb = np.empty((*planes.shape[1:], 3), np.uint8)
    unit = matrix / 255
    band = max(1, 2**15 // planes.shape[2])  # Rows at a time, to stay in the cache.
    for top in range(0, len(rgb), band):
        signal = np.matmul(unit[:, :3], planes[:, top : top + band].reshape(3, -1)) + unit[:, 3:]
        light = np.matmul(_TO_SRGB[gamut], _to_light(signal, transfer), dtype=np.float32)
        if transfer != "sdr":
            light = _compress_highlights(light)
        rgb[top : top + band].reshape(-1, 3)[:] = encode_light(light).T
    return rgb


def encode_light(light: Floats) -> Pixels:
    """The sRGB levels of linear light, with white at 1."""
    return _srgb_table().take(_steps(light))


def _steps(values: Floats) -> np.typing.NDArray[np.intp]:
    return np.array(np.fmin(np.fmax(values, 0), 1) * _STEPS + 0.5, np.intp)


def _to_light(signal: Floats, transfer: Transfer) -> Floats:
    """Displayed light, with white at 1."""
    light = _light_table(transfer).take(_steps(signal))
    if transfer == "hlg":
        red, blue = BT2020
        luminance = np.array([red, 1 - red - blue, blue], np.float32) @ light
        light *= luminance ** (_HLG_GAMMA - 1) * (_HLG_PEAK_NITS / _WHITE_NITS)
    return light


def _compress_highlights(light: Floats) -> Floats:
    """Roll the brightest channel off toward 1, and scale the others with it to keep the hue."""
    peak = np.maximum(light.max(axis=0), _KNEE)
    excess = (peak - _KNEE) / (1 - _KNEE)
    light *= (_KNEE + (1 - _KNEE) * excess / (1 + excess)) / peak
    return light


@cache
def _light_table(transfer: Transfer) -> Floats:
    curves = {"sdr": _srgb_light, "pq": _pq_light, "hlg": _hlg_scene_light}
    return curves[transfer](np.linspace(0, 1, _STEPS + 1)).astype(np.float32)


@cache
def _srgb_table() -> Pixels:
    level_edges = _srgb_light((np.arange(255) + 0.5) / 255)
    return np.searchsorted(level_edges, np.linspace(0, 1, _STEPS + 1)).astype(np.uint8)


def _srgb_light(signal: Doubles) -> Doubles:
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def _pq_light(signal: Doubles) -> Doubles:
    root = signal ** (32 / 2523)
    ratio = np.maximum(root - 107 / 128, 0) / (2413 / 128 - 2392 / 128 * root)
    return ratio ** (8192 / 1305) * (10000 / _WHITE_NITS)


def _hlg_scene_light(signal: Doubles) -> Doubles:
    bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    return np.where(signal <= 0.5, signal**2 / 3, bright)
