"""How much a color looks like a named one, or like another color."""

import numpy as np
from PIL import ImageColor

from framehound.descriptors.color_spaces import to_lab
from framehound.records.arrays import Floats, Pixels
from framehound.records.errors import UsageError

# A basic name covers a range of colors: no sky is CSS's "blue". Model-labelled.
_BASIC = {
    "black": "000000 141414 1c1f26 26211c 161e16",
    "gray": "484848 646464 808080 9c9c9c b8b8b8 747c84 8c867c a4acb4",
    "white": "ffffff ececec dcdcdc e4ecf4 f4f0e4",
    "red": "ff0000 d81820 b01018 e84038 8c1418 c03838 681014 c81840",
    "orange": "ff8000 ffa020 f06818 e08830 d06c20 ffb060 f08850",
    "yellow": "ffff00 ffd800 f0c830 f4e860 d4c020 fcf098 d8b848",
    "green": "00ff00 20b030 107020 58a040 88c050 486830 244020 788c3c a0d890 30a070 688860 b0e030",
    "cyan": "00ffff 30c8d0 18989c 90e4e4 106868 48d0b0",
    "blue": "0000ff 1848d0 2878e0 58a0e8 90c0f0 b4d4f0 102880 182850 386090 6888b4 1890c8 4850b8",
    "purple": "800080 9030d0 602890 a070c8 c8a8e4 482058 b030b0 785888",
    "pink": "ffc0cb ff78b4 f03898 e898b0 ff30e0 c86890 f8a098",
    "brown": "8b4513 603818 a06c3c 402814 80603c 6c5040 a07c5c 984c30",
    "beige": "e8d8b0 d0b890 bca480 e8c4a0 d4ccb4",
}
_SYNONYMS = {"grey": "gray", "violet": "purple", "turquoise": "cyan"}
_SHADES = {"dark": -1, "light": 1, "pale": 1}

_SOFTNESS = 5.0  # How far, in ΔE, one name fades into the next.
_TOLERANCE = 18.0  # The ΔE at which two colors are half alike.


def _lab_of(codes: str) -> Floats:
    return to_lab(np.frombuffer(bytes.fromhex(codes), np.uint8).reshape(-1, 3))


_SAMPLES = _lab_of(" ".join(_BASIC.values()))
_SAMPLE_NAMES = np.array([name for name, codes in _BASIC.items() for _ in codes.split()])


def color_likeness(text: str, lab: Floats) -> Floats:
    """How well each Lab color fits `text`, from 0 to 1.

    `text` is a basic name such as "blue" or "dark green", a CSS name, or a code like "#1040a0".
    """
    words = [_SYNONYMS.get(word, word) for word in text.lower().replace("-", " ").split()]
    if words and words[-1] in _BASIC and words[:-1] in ([], *([shade] for shade in _SHADES)):
        likeness = _basic_likeness(words[-1], lab)
        return likeness * _shade(words[0], words[1], lab) if len(words) == 2 else likeness
    ratio = color_difference(to_lab(_css_color(text)), lab) / _TOLERANCE
    nearness: Floats = np.exp2(-(ratio**3))
    return nearness


def color_name(lab: Floats) -> str:
    """The basic name that fits one Lab color best."""
    return str(_SAMPLE_NAMES[color_difference(lab, _SAMPLES).argmin()])


def color_difference(first: Floats, second: Floats) -> Floats:
    """CIE94 ΔE between Lab colors, made symmetric by taking their geometric mean chroma."""
    chroma, other = (np.hypot(lab[..., 1], lab[..., 2]) for lab in (first, second))
    lightness, a, b = (first[..., axis] - second[..., axis] for axis in range(3))
    in_chroma = np.square(chroma - other)
    in_hue = np.maximum(a * a + b * b - in_chroma, 0)
    mean = np.sqrt(chroma * other)
    squares = lightness**2 + in_chroma / (1 + 0.045 * mean) ** 2 + in_hue / (1 + 0.015 * mean) ** 2
    difference: Floats = np.sqrt(squares)
    return difference


def _basic_likeness(name: str, lab: Floats) -> Floats:
    """Compares a color's distance to the name's samples with that to all the other samples."""
    differences = color_difference(lab[..., np.newaxis, :], _SAMPLES)
    own = np.equal(name, _SAMPLE_NAMES)
    lead = differences[..., ~own].min(axis=-1) - differences[..., own].min(axis=-1)
    return _step(lead / _SOFTNESS)


def _shade(shade: str, name: str, lab: Floats) -> Floats:
    middle = np.median(_SAMPLES[name == _SAMPLE_NAMES, 0])
    return _step(_SHADES[shade] * (lab[..., 0] - middle) / (2 * _SOFTNESS))


def _step(position: Floats) -> Floats:
    """From 0 below -1 to 1 above 1."""
    rise: Floats = (position.clip(-1, 1) + 1) / 2
    return rise


def _css_color(text: str) -> Pixels:
    try:
        return np.array(ImageColor.getrgb("".join(text.split()))[:3], np.uint8)
    except (ValueError, OverflowError):
        raise UsageError(
            f"unknown color {text!r}: write a code like #1040a0, a CSS name, "
            f"or one of {', '.join(_BASIC)}, perhaps after light or dark"
        ) from None
