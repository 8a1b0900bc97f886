"""Draw classes of silhouettes: the only shapes on which the matcher's settings are chosen.

    python benchmarks/synthetic_shapes.py FOLDER [--seed N]

A class is a jointed creature, a symbol of the DejaVu font, or a symmetric badge. Its members are
posed, stretched, bent, turned and mirrored, and some are roughened, bitten or cracked.
"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

SIZE = 320
MIDDLE = np.array([SIZE / 2, SIZE / 2])
SYMBOLS = "☂☃☎☘☚☠☢☥☪☭☻♀♚♛♜♝♞♟♠♣♥♪♫⚑⚒⚓⚔⚖⚜⚡✂✈✊✎✔✘✚❦➤➳➽€&RGk"

Drawer = Callable[[], np.ndarray]


def blank() -> np.ndarray:
    return np.zeros((SIZE, SIZE), np.uint8)


def heading(angle: float) -> np.ndarray:
    return np.array([np.cos(angle), np.sin(angle)])


def creature(random: np.random.Generator) -> Drawer:
    """A body with two-part limbs, whose joints bend anew in each drawing."""
    body = random.uniform((30, 12), (55, 35))
    limbs = random.uniform((0, 12, 4, -0.8), (6.3, 38, 18, 0.8), (random.integers(2, 8), 4))

    def draw() -> np.ndarray:
        canvas = blank()
        axes = body * random.normal(1, 0.1, 2)
        cv2.ellipse(canvas, (tuple(MIDDLE), tuple(2 * axes), 0), 255, -1)
        for place, length, width, bend in limbs:
            joint, angle = MIDDLE + 0.8 * axes * heading(place), place
            for turn, taper in ((0, 1), (bend, 0.7)):
                angle += turn + random.normal(0, 0.3)
                tip = joint + length * random.normal(1, 0.15) * heading(angle)
                cv2.line(canvas, joint.astype(int), tip.astype(int), 255, round(width * taper))
                joint = tip
        return canvas

    return draw


def symbol(character: str) -> Drawer:
    canvas = Image.fromarray(blank()).copy()
    font = ImageFont.truetype(font_manager.findfont("DejaVu Sans"), 170)
    ImageDraw.Draw(canvas).text(tuple(MIDDLE), character, 255, font, "mm", stroke_width=1)
    return lambda: np.array(canvas)


def badge(random: np.random.Generator, lobes: int, pointed: bool) -> Drawer:
    """A star or a flower, whose lobes differ in depth from drawing to drawing."""

    def draw() -> np.ndarray:
        angles = np.linspace(0, 2 * np.pi, lobes * (2 if pointed else 24), endpoint=False)
        radii = 65 * (1 + random.uniform(0.25, 0.5) * np.cos(lobes * angles))
        corners = MIDDLE + (radii * heading(angles)).T
        return cv2.fillPoly(blank(), [corners.astype(np.int32)], 255)

    return draw


def damaged(canvas: np.ndarray, random: np.random.Generator) -> np.ndarray:
    boundary = np.argwhere(cv2.Canny(canvas, 50, 100))[:, ::-1]
    if random.random() < 0.2:
        cv2.circle(canvas, random.choice(boundary), int(random.uniform(8, 20)), 0, -1)
    if random.random() < 0.15:
        for start in random.choice(boundary, random.integers(1, 6)):
            end = start + (MIDDLE - start) * random.uniform(0.2, 0.6)
            cv2.line(canvas, start, end.astype(int), 0, 2)
    return canvas


def warped(canvas: np.ndarray, random: np.random.Generator) -> np.ndarray:
    def field(cells: int, deviation: float) -> np.ndarray:
        coarse = random.normal(0, deviation, (cells, cells, 2))
        return cv2.resize(coarse, (SIZE, SIZE), interpolation=cv2.INTER_CUBIC)

    cos, sin = heading(random.uniform(0, 2 * np.pi))
    turn = np.array([[cos, -sin], [sin, cos]]) * [random.choice([-1, 1]), 1]
    stretch = (np.eye(2) + random.normal(0, 0.12, (2, 2))) * random.uniform(0.9, 1.4)
    places = (np.dstack(np.indices((SIZE, SIZE))) - MIDDLE) @ turn @ stretch + MIDDLE
    places += field(6, 7) + field(50, 2 if random.random() < 0.2 else 0.3)
    return cv2.remap(canvas, places.astype(np.float32), None, cv2.INTER_LINEAR)


def silhouettes(seed: int) -> Iterator[tuple[str, np.ndarray]]:
    """Names such as `7-3`, for member 3 of class 7, each with its picture."""
    random = np.random.default_rng(seed)
    drawers = [creature(random) for _ in range(30)]
    drawers += [symbol(character) for character in random.choice(list(SYMBOLS), 30, replace=False)]
    drawers += [badge(random, lobes, lobes % 3 > 0) for lobes in range(3, 9)]
    for label, draw in enumerate(drawers):
        for member in range(random.integers(6, 26)):
            yield f"{label}-{member}", warped(damaged(draw(), random), random)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="a new folder for the pictures")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True)
    for name, picture in silhouettes(arguments.seed):
        Image.fromarray(picture).save(arguments.folder / f"{name}.png")
