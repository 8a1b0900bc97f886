"""Films the sample photos with a moving camera, and edits the shots together."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from importlib.resources import as_file, files
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from framehound.media.encoding import FOR_VIEWING, Encoding, open_writer
from framehound.media.pictures import read_picture
from framehound.media.video import StretchReader
from framehound.records.arrays import Pixels

STILL_FRAME = 87

_SIZE = 480, 270
_RATE = Fraction(25)
_SHOT_FRAMES = 50
_DISSOLVE_FRAMES = 12


class Move(NamedTuple):
    """A camera move over a photo. Each end is a center's x and y and a width, as shares."""

    photo: str
    start: tuple[float, float, float]
    end: tuple[float, float, float]


_MOVES = [
    Move("rocket.jpg", (0.5, 0.55, 1.0), (0.5, 0.55, 0.75)),
    Move("motorcycle_left.png", (0.5, 0.5, 1.0), (0.56, 0.55, 0.7)),
    Move("astronaut.png", (0.5, 0.7, 0.95), (0.48, 0.3, 0.85)),
    Move("coffee.png", (0.42, 0.5, 0.8), (0.58, 0.45, 0.8)),
    Move("chelsea.png", (0.5, 0.5, 1.0), (0.52, 0.48, 0.8)),
    Move("motorcycle_right.png", (0.35, 0.55, 0.6), (0.62, 0.5, 0.6)),
    Move("hubble_deep_field.jpg", (0.4, 0.4, 0.6), (0.5, 0.5, 0.9)),
]


@dataclass(frozen=True)
class Footage:
    """`collection` holds the film and two photos. The still and the trailer lie outside it."""

    collection: Path
    film: Path
    still: Path
    trailer: Path


def make_footage(folder: Path) -> Footage:
    collection = folder / "collection"
    collection.mkdir()
    footage = Footage(
        collection, collection / "film.mp4", folder / "screenshot.jpg", folder / "trailer.mp4"
    )
    *shots, last = (list(_shot(move)) for move in _MOVES)
    frames = _dissolved([frame for shot in shots for frame in shot], last)
    _write(footage.film, frames, timecode="01:00:00:00")
    _write(footage.trailer, [*frames[210:240], *frames[60:85], *frames[10:40]])
    played = next(islice(StretchReader(footage.film, exact=True), STILL_FRAME, None))
    _passed_around(played.rgb()).save(footage.still, quality=60)
    for name in ("coffee.png", "camera.png"):
        _photo(name).save((collection / name).with_suffix(".jpg"), quality=90)
    return footage


def _photo(name: str) -> Image.Image:
    with as_file(files("skimage") / "data" / name) as path:
        return Image.fromarray(read_picture(path).rgb)


def _shot(move: Move) -> Iterator[Pixels]:
    photo = _photo(move.photo)
    for x, y, width in np.linspace(move.start, move.end, _SHOT_FRAMES):
        half = np.array(_SIZE) * (width * photo.width / _SIZE[0] / 2)
        center = np.clip(np.array([x, y]) * photo.size, half, photo.size - half)
        (left, top), (right, bottom) = center - half, np.minimum(center + half, photo.size)
        yield np.asarray(photo.resize(_SIZE, box=(left, top, right, bottom)))


def _dissolved(before: list[Pixels], after: list[Pixels]) -> list[Pixels]:
    shares = np.linspace(0, 1, _DISSOLVE_FRAMES + 2)[1:-1]
    pairs = zip(shares, before[-_DISSOLVE_FRAMES:], after, strict=False)
    mixed = [((1 - share) * old + share * new).astype(np.uint8) for share, old, new in pairs]
    return before[:-_DISSOLVE_FRAMES] + mixed + after[_DISSOLVE_FRAMES:]


def _passed_around(frame: Pixels) -> Image.Image:
    still = ImageOps.mirror(Image.fromarray(frame).crop((60, 0, 420, 270)))
    font = ImageFont.load_default(20)
    ImageDraw.Draw(still).text(
        (180, 250), "Where is this from?", "white", font, "ms", stroke_width=2, stroke_fill="black"
    )
    return still


def _write(path: Path, frames: Iterable[Pixels], timecode: str | None = None) -> None:
    with open_writer(path, Encoding(FOR_VIEWING, _RATE, 1 / _RATE, timecode=timecode)) as writer:
        for frame in frames:
            writer.add(frame, 1, lambda samples: np.zeros((0, samples), np.float32))
