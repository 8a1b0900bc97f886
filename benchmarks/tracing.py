"""`trace` on edits assembled from random stretches, and on the real copies.

python benchmarks/tracing.py DATA [--work DIR] [--tuning] [--edits N] [--seed N]
"""

import time
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from footage import (
    FEATURELESS,
    arguments,
    decoded,
    difference,
    edited_videos,
    frame_times,
    shown,
    small_frames,
    write_video,
)
from markdown_tables import print_table
from PIL import Image, ImageDraw, ImageFont, ImageOps
from still_edits import cropped, graded, mirrored, subtitle_and_logo

import framehound

SIZE = 480, 270
RATES = Fraction(30), Fraction(24000, 1001), Fraction(25)
COPIES = {
    "big_buck_bunny_5s_25fps": "big_buck_bunny",
    "big_buck_bunny_middle_24fps": "big_buck_bunny",
    "phone_filmed_screen_butterfly": "butterfly",
    "phone_filmed_screen_wind_turbine": "wind_turbine",
    "tmk_pattern_sd_grey_bar": "tmk_pattern_hd_no_bar",
    "tmk_pattern_sd_with_large_logo_bar": "tmk_pattern_hd_no_bar",
}


class Piece(NamedTuple):
    """From edit frame `at` on, the edit shows these source `frames`."""

    video: object
    at: int
    frames: np.ndarray
    treatment: str


def log_grade(image, random):
    """A steep S-curve, as flat log footage gets."""
    curve = 255 / (1 + np.exp(-9 * (np.arange(256) / 255 - 0.45)))
    return image.point(curve.round().astype(int).tolist() * 3)


def burn_in(image, number):
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(20)
    draw.rectangle((170, 236, 310, 262), "black")
    draw.text((240, 249), f"01:00:{number // 25:02}:{number % 25:02}", "white", font, "mm")
    return image


PICTURE_EDITS = {e.__name__: e for e in (cropped, mirrored, graded, subtitle_and_logo, log_grade)}
HARD = [*PICTURE_EDITS, "timecode", "speed", "8 frames", "absent"]


def plan_edit(videos, absent, treatments, rate, work, random):
    pieces, at = [], 0
    for treatment in treatments:
        count = 8 if treatment == "8 frames" else round(random.uniform(1, 5) * rate)
        speed = random.choice([0.5, 0.8, 1.25, 2]) if treatment == "speed" else 1
        while True:
            video = random.choice(absent if treatment == "absent" else videos)
            small = small_frames(video, work)
            times = frame_times(video)[: len(small)]
            moments = random.choice(times) + np.arange(count) * float(speed / rate)
            frames = np.searchsorted(times, moments + 1e-6, side="right") - 1
            ends = small[frames[[0, -1]]]
            if moments[-1] < times[-1] and ends.std(axis=(1, 2)).min() > FEATURELESS:
                break
        pieces.append(Piece(video, at, frames, treatment))
        at += count
    return pieces


def render(pieces, path, rate, seed):
    images = {}
    for video in {piece.video for piece in pieces}:
        own = [piece for piece in pieces if piece.video == video]
        for number, frame in zip(
            range(max(p.frames[-1] for p in own) + 1), decoded(video), strict=False
        ):
            for piece in own:
                for offset in np.flatnonzero(piece.frames == number):
                    image = shown(frame, video, SIZE)
                    if edit := PICTURE_EDITS.get(piece.treatment):
                        image = edit(image, np.random.default_rng([seed, piece.at]))
                    image = ImageOps.pad(image, SIZE, Image.Resampling.BILINEAR, "black")
                    at = piece.at + int(offset)
                    images[at] = burn_in(image, at) if piece.treatment == "timecode" else image
    write_video(path, (images[number] for number in range(len(images))), SIZE, rate)


def judge(piece, stretches, work):
    """ "right", "wrong source", "misplaced" or "missed"."""
    end = piece.at + len(piece.frames)

    def shared(stretch):
        return min(stretch.query_end_frame, end) - max(stretch.query_start_frame, piece.at)

    found = [stretch for stretch in stretches if shared(stretch) > 2]
    if any(stretch.path != str(piece.video) for stretch in found):
        return "wrong source"
    if not found:
        return "right" if piece.treatment == "absent" else "missed"
    best, small = max(found, key=shared), small_frames(piece.video, work)
    spans = abs(best.query_start_frame - piece.at) <= 2 and abs(best.query_end_frame - end) <= 2
    ends = (best.start_frame, piece.frames[0]), (best.end_frame - 1, piece.frames[-1])
    placed = all(abs(a - b) <= 2 or difference(small[a], small[b]) < 3 for a, b in ends)
    return "right" if spans and placed else "misplaced"


def assembled_edits(library, options, videos):
    outcomes, seconds, length = {}, 0, 0
    absent = sorted((options.data / "video/clips").iterdir())
    for number in range(options.edits):
        seed, rate = number + options.seed, RATES[number % len(RATES)]
        random = np.random.default_rng(seed)
        treatments = random.permutation(HARD * 2) if number % 2 else ["plain"] * 20
        pieces = plan_edit(videos, absent, treatments, rate, options.work, random)
        name = f"{'tuning-' * options.tuning}{seed}.mp4"
        if not (path := options.work / "edits" / name).exists():
            render(pieces, path, rate, seed)
        started = time.perf_counter()
        stretches = library.trace(path)
        seconds += time.perf_counter() - started
        length += sum(len(piece.frames) for piece in pieces) / rate
        for piece in pieces:
            outcome = judge(piece, stretches, options.work)
            outcomes.setdefault(str(piece.treatment), []).append(outcome)
            if outcome != "right":
                print(
                    f"{path.name} at {piece.at}+{len(piece.frames)}, {piece.treatment}: {outcome};"
                )
                print(f"  truly {piece.video.stem} {piece.frames[0]}-{piece.frames[-1]}")
    kinds = "right", "misplaced", "missed", "wrong source"
    rows = [[name, len(got), *map(got.count, kinds)] for name, got in sorted(outcomes.items())]
    print_table("Assembled edits", ["Stretches", "Count", *kinds], rows)
    print(f"\n{float(length):.0f} s of edits took {seconds:.1f} s")


def real_copies(options):
    folder = options.data / "video"
    with framehound.Library(options.work / "library-with-copies") as library:
        library.index([folder / "edited", folder / "clips", folder / "copies"])
        rows = []
        for copy, original in COPIES.items():
            stretches = library.trace(folder / "copies" / f"{copy}.mp4")
            right = [s for s in stretches if s.path.endswith(f"{original}.mp4")]
            share = sum((s.query_end - s.query_start) / s.query_duration for s in right)
            rows.append([copy, len(right), f"{share:.0%}", len(stretches) - len(right)])
    print_table("Real copies", ["Copy", "Stretches", "Traced to the original", "Elsewhere"], rows)


def main():
    options = arguments(__doc__, edits=6, seed=4000)
    with framehound.Library(options.work / "library") as library:
        library.index(options.data / "video/edited")
        assembled_edits(library, options, edited_videos(options.data, options.tuning))
    if not options.tuning:
        real_copies(options)


if __name__ == "__main__":
    main()
