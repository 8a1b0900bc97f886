"""Synthetic footage is a float array (frames, 3, 36, 64) of RGB from 0 to 255."""

import cv2
import numpy as np

WIDTH, HEIGHT = 64, 36
Y, X = np.meshgrid(
    np.linspace(-HEIGHT / WIDTH, HEIGHT / WIDTH, HEIGHT, dtype=np.float32),
    np.linspace(-1, 1, WIDTH, dtype=np.float32),
    indexing="ij",
)


def planar(frames):
    return np.asarray(frames).transpose(0, 3, 1, 2).astype(np.float32, order="C")


def per_frame(values):
    return np.asarray(values, np.float32).reshape(-1, 1, 1, 1)


def per_channel(values):
    return np.asarray(values, np.float32).reshape(1, 3, 1, 1)


def blend(below, above, opacity):
    return below + (above - below) * opacity


def clouds(chance, cells):
    """Return a smooth random picture of deviation about 1, `cells` blobs wide."""
    coarse = chance.normal(size=(max(cells * HEIGHT // WIDTH, 2), cells)).astype(np.float32)
    return cv2.resize(coarse, (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC)


def lettering(chance, size, top=None):
    """Return the opacity of a few lines of random letters, `size` picture heights tall each."""
    width, height = 4 * WIDTH, 4 * HEIGHT
    page = np.zeros((height, width), np.uint8)
    top = chance.uniform(0.1, 0.6) if top is None else top
    left = int(chance.uniform(0.03, 0.35) * width)
    for line in range(1, chance.integers(2, 5)):
        text = "".join(chance.choice(list("ABEHKMORSW aeinost"), chance.integers(5, 22)))
        corner = (left, int((top + 1.3 * size * line) * height))
        cv2.putText(page, text, corner, 0, size * height / 24, 255, int(chance.integers(1, 4)))
    return cv2.resize(page, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA) / np.float32(255)
