"""Makers of small pictures and videos for tests. Everything follows from a seed."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from PIL import Image, ImageDraw

SIZE = (160, 90)


def picture(seed: int, size: tuple[int, int] = SIZE) -> np.ndarray:
    """An RGB picture with a palette of its own: soft clouds, and shapes that have corners."""
    random = np.random.default_rng(seed)
    width, height = size
    base = random.integers(50, 206, 3)

    def color(spread: int) -> tuple[int, ...]:
        shade = base + random.integers(-spread, spread + 1) + random.integers(-35, 36, 3)
        return tuple(shade.clip(30, 235).tolist())

    clouds = np.array([[color(40) for _ in range(6)] for _ in range(4)], np.uint8)
    image = Image.fromarray(clouds).resize(size, Image.Resampling.BICUBIC)
    draw = ImageDraw.Draw(image)
    for shape in [draw.rectangle, draw.ellipse] * 20:
        x, y, reach_x, reach_y = random.random(4) * [width, height, width / 14, height / 9]
        shape((x - reach_x - 1, y - reach_y - 1, x + reach_x + 1, y + reach_y + 1), color(100))
    return np.array(image)


def shot(seed: int, count: int, size: tuple[int, int] = SIZE) -> list[np.ndarray]:
    """`count` frames of a pan over `picture(seed)`, a pixel a frame, so that all differ."""
    width, height = size
    scene = picture(seed, (width + count, height))
    return [np.ascontiguousarray(scene[:, left : left + width]) for left in range(count)]


def film(lengths: Sequence[int], seed: int = 0, size: tuple[int, int] = SIZE) -> list[np.ndarray]:
    """Shots of these lengths, joined by hard cuts."""
    shots = [shot(1000 * seed + number, length, size) for number, length in enumerate(lengths)]
    return [frame for frames in shots for frame in frames]


def write_picture(path: Path, rgb: np.ndarray, **options) -> Path:
    """Save with Pillow, in the format that the suffix names."""
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(rgb).save(path, **options)
    return path


def write_video(
    path: Path,
    frames: Iterable[np.ndarray | av.VideoFrame],
    *,
    rate: Fraction | int = 25,
    codec: str = "libx264",
    pixel_format: str = "yuv420p",
    timestamps: Sequence[int] | None = None,
    time_base: Fraction | None = None,
    gop: int = 12,
    options: dict[str, str] | None = None,
    container_format: str | None = None,
    container_options: dict[str, str] | None = None,
    metadata: dict[str, str] | None = None,
    prepare: Callable[[av.VideoStream], None] | None = None,
) -> Path:
    """Encode RGB frames, tagged as BT.601, in the container that the suffix names.

    `timestamps` count in `time_base`, by default one frame. `metadata` goes to the container, as
    {"timecode": "01:00:00:00"}. `prepare` may change the stream before the first frame.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    time_base = time_base or 1 / Fraction(rate)
    defaults = {"libx264": {"preset": "veryfast", "crf": "18"}}.get(codec, {"b": "2M"})
    with av.open(str(path), "w", container_format, container_options=container_options) as output:
        output.metadata.update(metadata or {})
        stream = output.add_stream(codec, rate, {**defaults, **(options or {})})
        encoder = stream.codec_context
        encoder.pix_fmt, encoder.time_base = pixel_format, time_base
        encoder.gop_size, encoder.thread_count, encoder.colorspace = gop, 1, 6
        for number, frame in enumerate(frames):
            if isinstance(frame, np.ndarray):
                frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(frame), "rgb24")
                frame = frame.reformat(format=pixel_format, dst_colorspace="ITU601", threads=1)
            if number == 0:
                encoder.width, encoder.height = frame.width, frame.height
                if prepare:
                    prepare(stream)
            frame.pts = number if timestamps is None else timestamps[number]
            frame.time_base = time_base
            output.mux(stream.encode(frame))
        output.mux(stream.encode())
    return path


def write_sound(path: Path, seconds: float = 0.5, codec: str = "aac") -> Path:
    """A file of silence, with no picture."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(str(path), "w") as output:
        stream = output.add_stream(codec, 16000, layout="mono")
        samples = np.zeros((1, int(16000 * seconds)), np.int16)
        frame = av.AudioFrame.from_ndarray(samples, "s16", "mono")
        frame.sample_rate, frame.pts = 16000, 0
        output.mux(stream.encode(frame))
        output.mux(stream.encode())
    return path


def difference(first: np.ndarray, second: np.ndarray) -> float:
    """The mean absolute difference of two pictures of one shape, in levels of 255."""
    assert first.shape == second.shape
    return float(np.abs(first.astype(np.float32) - second).mean())
