"""`locate` in half an hour of real video, and in the same library grown to 100 hours.

python benchmarks/long_archive.py DATA [--work DIR] [--hours N] [--frames N] [--seed N]

Encoding 100 hours would take longer than the rest of the benchmarks together. So the added hours
are written as records, as of videos on an unplugged drive. Each shot is a camera move of its own
over a collage of three Corel photos, with real keypoints and miniatures, and as many anchors as
the real footage has. No two frames are alike, but each photo recurs in many collages.
"""

import shutil
import time
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import cache, partial
from multiprocessing import get_context

import cv2
import numpy as np
from footage import arguments, edited_videos
from locating import Judge
from markdown_tables import print_table
from still_sets import all_frames, draw_stills

import framehound
from framehound.analysis.blocks import KEYPOINTS_PER_ANCHOR
from framehound.descriptors.keypoints import find_keypoints
from framehound.descriptors.miniatures import encode_miniatures
from framehound.records.analysis import Analysis, Anchor, DescribedSegment, MiniatureRun
from framehound.records.files import Sighting
from framehound.records.timeline import Timeline
from framehound.store.contents import write_content
from framehound.store.files import write_file

RATE, SHOT_FRAMES, SHOTS = 25, 100, 150  # So each video lasts ten minutes.
COLLAGE = 320, 180


@cache
def photos(data):
    paths = sorted((data / "pictures/corel-5k").glob("*.jpeg"))
    return [cv2.imread(str(path), cv2.IMREAD_GRAYSCALE) for path in paths]


def collage(data, random):
    first, second, third = (
        cv2.warpAffine(
            photo,
            camera(random, photo.shape[::-1], COLLAGE),
            COLLAGE,
            borderMode=cv2.BORDER_REFLECT,
        )
        for photo in (photos(data)[n] for n in random.integers(len(photos(data)), size=3))
    )
    parts = cv2.resize(random.random((3, 4), np.float32), COLLAGE, interpolation=cv2.INTER_CUBIC)
    return np.select([parts < 0.4, parts > 0.6], [first, second], third)


def camera(random, scene, view):
    center = np.array(scene) * random.uniform(0.4, 0.6, 2)
    zoom = view[0] / scene[0] * random.uniform(1.1, 1.6)
    matrix = cv2.getRotationMatrix2D(tuple(center), random.normal(0, 6), zoom)
    matrix[:, 2] += np.array(view) / 2 - center
    return matrix


def invented_video(data, anchors_per_shot, number):
    cv2.setNumThreads(1)
    random, frames = np.random.default_rng(number), SHOTS * SHOT_FRAMES
    segments, anchors, runs = [], [], []
    for start in range(0, frames, SHOT_FRAMES):
        scene, ends = collage(data, random), [camera(random, COLLAGE, (128, 72)) for _ in range(2)]
        grays = [
            cv2.warpAffine(scene, matrix, (128, 72), borderMode=cv2.BORDER_REFLECT)
            for matrix in np.linspace(*ends, anchors_per_shot)
        ]
        at = np.linspace(0, SHOT_FRAMES - 1, anchors_per_shot).astype(int)
        for frame, gray in zip((start + at).tolist(), grays, strict=True):
            anchors.append(Anchor(frame, find_keypoints(gray, KEYPOINTS_PER_ANCHOR).to_bytes()))
        small = np.reshape(grays, (-1, 9, 8, 16, 8)).mean(axis=(2, 4)).reshape(len(grays), -1)
        between = cv2.resize(small, (144, SHOT_FRAMES)).round().astype(np.uint8)
        runs.append(MiniatureRun(start, encode_miniatures(between.reshape(-1, 9, 16))))
        end = start + SHOT_FRAMES
        times = start / RATE, end / RATE
        segments.append(
            DescribedSegment("shot", start, end, *times, start, (start,), 1, None, b"", [])
        )
    timeline = Timeline(
        np.arange(frames + 1), Fraction(1, RATE), Fraction(RATE), 0, np.zeros((0, 3), np.int64)
    )
    return Analysis(
        "video", 640, 360, frames, segments, anchors, runs, frames / RATE, timeline.to_bytes()
    )


def grow(library, options):
    store = library._store
    [(anchors, frames)] = store.read(
        "SELECT (SELECT COUNT(*) FROM anchors), SUM(frames) FROM contents"
    )
    invent = partial(invented_video, options.data, round(SHOT_FRAMES * anchors / frames))
    # A forked process would wait forever for the threads that OpenCV has started here.
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for number, analysis in enumerate(pool.map(invent, range(6 * options.hours))):
            with store.writing() as connection:
                content = write_content(connection, f"{number:032x}", 1, analysis)
                write_file(
                    connection, Sighting(f"/unplugged/{number}.mp4", 1, 0, 0), "/unplugged", content
                )


def measure(library, stills, judge):
    library.locate(stills[0].path)  # The first call builds the cache.
    seconds, right = [], []
    for still in stills:
        started = time.perf_counter()
        answer = library.locate(still.path)
        seconds.append(time.perf_counter() - started)
        right.append(
            answer.found and judge.is_right(still, answer.matches[0].path, answer.matches[0].frame)
        )
    hours = library.status().duration / 3600
    return [
        f"{hours:.1f}",
        f"{np.mean(right):.1%}",
        f"{np.median(seconds):.3f}",
        f"{np.mean(seconds):.3f}",
    ]


def main():
    options = arguments(__doc__, hours=100, frames=100, seed=300)
    work, videos = options.work, edited_videos(options.data, options.tuning)
    stills = draw_stills(
        all_frames(videos, work),
        options.frames,
        3,
        work / f"stills-{options.seed}",
        work,
        options.seed,
    )
    with framehound.Library(work / "library") as library:
        library.index(options.data / "video/edited")
        rows = [measure(library, stills, Judge(options))]
    if not (grown := work / f"library-{options.hours}-hours").exists():
        draft = shutil.copytree(work / "library", work / "draft", dirs_exist_ok=True)
        with framehound.Library(draft) as library:
            grow(library, options)
        draft.rename(grown)
    with framehound.Library(grown) as library:
        rows.append(measure(library, stills, Judge(options)))
    print_table(f"{len(stills)} edited stills", ["Hours", "Right", "Median s", "Mean s"], rows)


if __name__ == "__main__":
    main()
