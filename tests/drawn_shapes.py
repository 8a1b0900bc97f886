"""Small shapes and scenes, drawn for tests."""

import numpy as np
from PIL import Image, ImageDraw

RED, GREEN, BLUE, YELLOW = (215, 30, 30), (40, 150, 50), (40, 90, 220), (245, 225, 40)
WHITE, BLACK = (255, 255, 255), (0, 0, 0)

# Corners as x + iy, within about 1 of the origin.
POLYGONS = {
    "bar": [-1 - 0.2j, 1 - 0.2j, 1 + 0.2j, -1 + 0.2j],
    "triangle": [-0.9 + 0.5j, 0.9 + 0.5j, -0.9j],
    "ell": [-0.5 - 0.9j, -0.1 - 0.9j, -0.1 + 0.4j, 0.6 + 0.4j, 0.6 + 0.8j, -0.5 + 0.8j],
    "arrow": [-1 - 0.2j, 0.2 - 0.2j, 0.2 - 0.6j, 1, 0.2 + 0.6j, 0.2 + 0.2j, -1 + 0.2j],
    "cross": [z * 1j**turn for turn in range(4) for z in (1 - 0.15j, 1 + 0.15j, 0.15 + 0.15j)],
    "star": [(0.4 if k % 2 else 1) * np.exp(0.2j * np.pi * k) for k in range(10)],
    "disk": np.exp(2j * np.pi * np.arange(90) / 90),
}


def mask_of(name, *, radius=60, degrees=0, mirrored=False, center=(100, 100), size=200):
    corners = np.conj(POLYGONS[name]) if mirrored else np.array(POLYGONS[name])
    corners = corners * radius * np.exp(1j * np.radians(degrees)) + complex(*center)
    canvas = Image.new("1", (size, size))
    ImageDraw.Draw(canvas).polygon([(z.real, z.imag) for z in corners.round()], 1)
    return np.array(canvas)


def painted(mask, ink=BLACK, ground=WHITE):
    return np.where(mask[..., np.newaxis], ink, ground).astype(np.uint8)


def scene(ground, *boxes):
    """A 160 x 120 picture. Each box is a color, then left, top, right and bottom in percent."""
    rgb = np.full((120, 160, 3), ground, np.uint8)
    for color, left, top, right, bottom in boxes:
        rgb[top * 6 // 5 : bottom * 6 // 5, left * 8 // 5 : right * 8 // 5] = color
    return rgb
