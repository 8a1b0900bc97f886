"""The cost of reading frames beside a bare decode, and whether seeking to them is exact.

    python benchmarks/frames.py DATA

Times are CPU time on one thread, over the first 600 frames of each video in video/edited.
"""

import argparse
import time
import zlib
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import av
import numpy as np

from framehound.media.seeking import FrameSource
from framehound.media.video import StretchReader, VideoFrame, join_logs, plan_stretches
from framehound.pixels.frame import GRID_SHAPE

TIMED_FRAMES, SEEKS = 600, 12
GRID = np.empty(GRID_SHAPE, np.uint8)


def decode_bare(path: Path) -> int:
    with av.open(path) as container:
        container.streams.video[0].codec_context.thread_count = 1
        return sum(1 for _ in islice(container.decode(video=0), TIMED_FRAMES))


def read_grids(path: Path) -> int:
    frames = islice(StretchReader(path), TIMED_FRAMES)
    return len([(frame.grid(GRID), frame.content_grid(GRID)) for frame in frames])


def microseconds_a_frame(read: Callable[[Path], int], path: Path) -> float:
    began = time.process_time()
    count = read(path)
    return (time.process_time() - began) * 1e6 / count


def checksum(frame: VideoFrame) -> int:
    return zlib.crc32(frame.luma(32, 18).tobytes())


def seek(path: Path) -> tuple[int, int, float]:
    """The frames, how many random ones differ from a reading in order, and ms for each."""
    readers = [StretchReader(path, stretch, exact=True) for stretch in plan_stretches(path)]
    expected = [checksum(frame) for reader in readers for frame in reader]
    numbers = np.random.default_rng(0).integers(0, len(expected), SEEKS).tolist()
    with FrameSource(path, join_logs([reader.log for reader in readers])) as source:
        began = time.process_time()
        wrong = sum(checksum(source.frame(number)) != expected[number] for number in numbers)
    return len(expected), wrong, (time.process_time() - began) * 1e3 / SEEKS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    print("| Video | Frames | Bare, µs | With grids, µs | Ratio | Wrong seeks | Seek, ms |")
    print("|---" * 7 + "|")
    totals = np.zeros(2)
    for path in sorted((parser.parse_args().data / "video" / "edited").iterdir()):
        next(iter(StretchReader(path))).content_grid(GRID)  # Loads the kernels.
        frames, wrong, seek_ms = seek(path)
        bare, ours = (microseconds_a_frame(read, path) for read in (decode_bare, read_grids))
        totals += frames * bare, frames * ours
        figures = f"{frames} | {bare:.0f} | {ours:.0f} | {ours / bare:.2f}"
        print(f"| {path.name} | {figures} | {wrong} of {SEEKS} | {seek_ms:.0f} |")
    print(f"Weighted by frames: {totals[1] / totals[0]:.3f} times a bare decode")


if __name__ == "__main__":
    main()
