"""Indexing as a whole process, beside a bare decode and PySceneDetect, with memory and size.

python benchmarks/indexing_speed.py DATA [--scenedetect PROGRAM] [--rounds N]

Needs Linux or macOS. PySceneDetect brings its own OpenCV, so install it in another environment.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from statistics import median

from footage import decoded, write_video
from markdown_tables import print_table

import framehound

BARE_DECODE = """
import sys, av
from multiprocessing import get_context

def decode(path):
    with av.open(path) as container:
        container.streams.video[0].codec_context.thread_count = 1
        for _ in container.decode(video=0):
            pass

with get_context("fork").Pool() as pool:
    pool.map(decode, sys.argv[1:], chunksize=1)
"""
# A process's own children are all that getrusage can tell apart.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
FRAMEHOUND = sys.executable, "-m", "framehound"


def seconds(*commands):
    started = time.perf_counter()
    for command in commands:
        subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


def index(*paths, scratch):
    return *FRAMEHOUND, "index", *paths, "--library", tempfile.mkdtemp(dir=scratch)


def peak_megabytes(command):
    printed = subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, *command])
    return int(printed) / (1e6 if sys.platform == "darwin" else 1e3)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--scenedetect")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    folder = options.data.resolve() / "video/edited"
    videos = sorted(folder.iterdir(), key=lambda video: -video.stat().st_size)
    with tempfile.TemporaryDirectory() as scratch:
        *_, library = command = index(folder, scratch=scratch)
        seconds(command)  # A first run may compile.
        rounds = [
            (
                seconds([sys.executable, "-c", BARE_DECODE, *videos]),
                seconds(index(folder, scratch=scratch)),
            )
            for _ in range(options.rounds)
        ]
        bare, ours = map(median, zip(*rounds, strict=True))
        rows = [["Bare PyAV decode, one file on each core", bare], ["`framehound index`", ours]]
        if program := options.scenedetect:
            calls = ([program, "-q", "-i", video, "detect-adaptive"] for video in videos)
            rows.append(["`scenedetect detect-adaptive`, file by file", seconds(*calls)])
        rows = [[name, f"{s:.1f}", f"{s / bare:.2f}", f"{s / ours:.2f}"] for name, s in rows]
        print_table("Indexing", ["", "Seconds", "Against the decode", "Against indexing"], rows)

        print(f"\nLargest process: {peak_megabytes(index(folder, scratch=scratch)):.0f} MB")
        large = Path(scratch, "4k.mp4")
        write_video(
            large, islice(decoded(folder / "surf_trailer_1080p.mp4"), 200), (3840, 2160), 25
        )
        print(f"Largest process at 4K: {peak_megabytes(index(large, scratch=scratch)):.0f} MB")

        report_size(Path(library), videos[0], scratch)


def report_size(library, video, scratch):
    """With the caches that `locate` and `search` build. Also times `locate` from a cold start."""
    still = Path(scratch, "still.jpg")
    next(islice(decoded(video), 1000, None)).to_image().save(still)
    seconds([*FRAMEHOUND, "search", "--like", still, "--library", library])
    cold = [seconds([*FRAMEHOUND, "locate", still, "--library", library]) for _ in range(6)]
    print(f"`framehound locate` from a cold start: {median(cold):.2f} s")
    with framehound.Library(library) as opened:
        hours = opened.status().duration / 3600
    size = sum(path.stat().st_size for path in library.rglob("*") if path.is_file())
    print(f"Library: {size / 1e6 / hours:.1f} MB for each hour")


if __name__ == "__main__":
    main()
