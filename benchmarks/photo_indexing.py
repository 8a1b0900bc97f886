"""Indexing 12-megapixel photos on one core, beside OpenCV's `imread` and `calcHist` alone.

    python benchmarks/photo_indexing.py DATA [--photos 120]

Both run as whole processes, and are timed by the processor time of all that they start.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from markdown_tables import print_table

OPENCV = """
import pathlib, sys, cv2
cv2.setNumThreads(1)
for path in pathlib.Path(sys.argv[1]).iterdir():
    cv2.calcHist([cv2.imread(str(path))], [0, 1, 2], None, [8, 8, 8], [0, 256] * 3)
"""
FRAMEHOUND = """
import sys, framehound
with framehound.Library(sys.argv[2]) as library:
    assert not library.index([sys.argv[1]], jobs=1).recognized
"""


def write_copies(photo, folder, count):
    """Bytes after the end of a JPEG make each copy a different file, so that each is decoded."""
    folder.mkdir()
    for number in range(count):
        (folder / f"{number}.jpg").write_bytes(photo + bytes(number))
    return folder


def processor_seconds(script, *arguments):
    before = os.times()
    subprocess.run([sys.executable, "-c", script, *arguments], check=True)
    return sum(os.times()[2:4]) - sum(before[2:4])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--photos", type=int, default=120)
    arguments = parser.parse_args()
    photo = next((arguments.data / "pictures" / "full-size").glob("*.jpg")).read_bytes()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        one = write_copies(photo, scratch / "one", 1)
        many = write_copies(photo, scratch / "many", arguments.photos)
        processor_seconds(FRAMEHOUND, one, scratch / "compiling")
        rows = {}
        for tool, script in (("OpenCV", OPENCV), ("Framehound", FRAMEHOUND)):
            first, whole = (processor_seconds(script, f, f"{f}-library") for f in (one, many))
            rows[tool] = whole, 1000 * (whole - first) / (arguments.photos - 1)
    ratios = [peer / own for peer, own in zip(*rows.values(), strict=True)]
    print_table(
        f"{arguments.photos} photos",
        ["", "Whole process, s", "Each further photo, ms"],
        [[label, *(f"{n:.2f}" for n in row)] for label, row in {**rows, "Ratio": ratios}.items()],
    )


if __name__ == "__main__":
    main()
