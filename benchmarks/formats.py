"""Locate a still of every sample file in a library of them all, and compare its colors.

    python benchmarks/formats.py DATA

A video's stills are its frames at a third and at two thirds, as FFmpeg's own scaler converts and
turns them. Each is saved as PNG and as a 160-pixel JPEG. The scaler does not tone-map, so HDR
videos give the frames that Framehound shows, which tests their numbers but not their colors.
"""

import argparse
import io
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from av.video.reformatter import Interpolation
from PIL import Image

from framehound import Library
from framehound.descriptors.histogram import frame_counts
from framehound.media.containers import main_video_stream, open_container
from framehound.media.pictures import read_picture
from framehound.media.seeking import FrameSource, read_timeline
from framehound.media.signatures import may_be_animation, read_head
from framehound.media.traits import HDR_TRANSFERS
from framehound.pixels.frame import RgbFrame
from framehound.pixels.scale import shrink

FOLDERS = ["video/formats", "pictures/formats", "pictures/exif-orientation"]

FLAGS = Interpolation.BICUBIC | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT


def player_stills(path: str, numbers: list[int]) -> Iterator[np.ndarray | None]:
    """Frames found by plain counting. None for HDR."""
    with open_container(path) as container:
        stream = main_video_stream(container, path)
        for number, frame in enumerate(container.decode(stream)):
            if number in numbers:
                untagged_hd = frame.colorspace == 2 and (frame.width >= 1280 or frame.height > 576)
                rgb = frame.to_ndarray(
                    width=round(frame.width * float(stream.sample_aspect_ratio or 1)),
                    format="rgb24",
                    src_colorspace="ITU709" if untagged_hd else None,
                    interpolation=FLAGS,
                )
                is_hdr = frame.color_trc in HDR_TRANSFERS
                yield None if is_hdr else np.rot90(rgb, frame.rotation // 90).copy()


def small_jpeg(rgb: np.ndarray) -> np.ndarray:
    image, stored = Image.fromarray(rgb), io.BytesIO()
    image.thumbnail((160, 160))
    image.save(stored, "JPEG", quality=75)
    return np.array(Image.open(stored))


def histogram_gap(first, second) -> float:
    counts = frame_counts(first).astype(int)
    return float(np.abs(counts - frame_counts(second)).sum() / counts.sum())


def outcome(library: Library, still: np.ndarray, source: FrameSource, path: str, true: int) -> str:
    answer = library.locate(still, within=path)
    if not answer.found:
        return "not found"
    if (found := answer.matches[0].frame) == true:
        return "exact"
    looks = [shrink(source.frame(number).rgb(), 64, 36).astype(int) for number in (found, true)]
    return f"{found - true:+} (looks {np.abs(looks[0] - looks[1]).mean():.1f} apart)"


def report_video(library: Library, path: str) -> None:
    timeline = read_timeline(path)
    numbers = [len(timeline) // 3, 2 * len(timeline) // 3]
    stills = [None] * 2 if may_be_animation(read_head(path)) else player_stills(path, numbers)
    with FrameSource(path, timeline) as source:
        for number, theirs in zip(numbers, stills, strict=True):
            still = source.frame(number).rgb() if theirs is None else theirs
            forms = [still, small_jpeg(still)]
            gaps = [f"{histogram_gap(source.frame(number), RgbFrame(form)):.2f}" for form in forms]
            found = [outcome(library, form, source, path, number) for form in forms]
            maker = "Framehound" if theirs is None else "FFmpeg"
            print("|", " | ".join([Path(path).name, str(number), maker, *found, *gaps]), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    with tempfile.TemporaryDirectory() as scratch, Library(scratch) as library:
        print(library.index([data / folder for folder in FOLDERS]), end="\n\n")
        print("| Video | Frame | Still by | PNG | JPEG | Histogram L1: PNG | JPEG |")
        print("|---" * 7 + "|")
        pictures = [file.path for file in library.files() if file.kind == "picture"]
        for file in library.files():
            if file.kind == "video":
                report_video(library, file.path)
        missed = [Path(p).name for p in pictures if not library.locate(p, within=p).found]
        print(f"\n{len(pictures) - len(missed)} of {len(pictures)} pictures found; not: {missed}")
    turned = sorted((data / FOLDERS[2]).iterdir())
    first, *others = (shrink(read_picture(path, 256).rgb, 36, 64).astype(int) for path in turned)
    worst = max(np.abs(first - other).mean() for other in others)
    print(f"The 8 orientations differ by at most {worst:.1f} of 255")


if __name__ == "__main__":
    main()
