"""`duplicates` on copies planted among real videos and photos.

python benchmarks/duplicate_search.py DATA [--work DIR] [--tuning] [--videos N] [--photos N]
    [--seed N]

Two files are a true pair if they share planted footage, or come from one photo.
"""

import time
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import numpy as np
import still_edits
from footage import arguments, edited_videos
from markdown_tables import print_table
from PIL import Image
from tracing import PICTURE_EDITS, plan_edit, render

import framehound

PHOTO_EDITS = "jpeg thumbnail bars subtitle_and_logo mirrored graded gray cropped square combined"


def plant_videos(videos, options, folder, random):
    """Excerpts at another size and rate, most of them edited. Returns each file's source frames."""
    treatments = random.choice(["plain", "timecode", *PICTURE_EDITS], options.videos)
    held = {}
    for number, treatment in enumerate(treatments):
        [piece] = plan_edit(videos, [], [treatment], Fraction(30), options.work, random)
        if not (path := folder / f"{number}-{treatment}.mp4").exists():
            render([piece], path, Fraction(30), number)
        held[path] = piece.video, set(range(piece.frames[0], piece.frames[-1] + 1))
    true, arguable = {frozenset((path, video)) for path, (video, _) in held.items()}, set()
    for (first, (a, a_frames)), (second, (b, b_frames)) in combinations(held.items(), 2):
        if a == b and (shared := len(a_frames & b_frames)):
            (true if shared >= 25 else arguable).add(frozenset((first, second)))
    return true, arguable


def plant_photos(photos, options, folder, random):
    true = set()
    for photo in random.choice(photos, options.photos, replace=False):
        edit = random.choice(PHOTO_EDITS.split())
        image = still_edits.EDITS[edit](Image.open(photo).convert("RGB"), random)
        if not (path := folder / f"{photo.stem}-{edit}.jpg").exists():
            image.save(path, quality=85)
        true.add(frozenset((path, photo)))
    return true


def main():
    options = arguments(__doc__, videos=60, photos=200, seed=400)
    name = f"planted-{'tuning-' * options.tuning}{options.seed}"
    (folder := options.work / name).mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(options.seed)
    videos, pictures = edited_videos(options.data, options.tuning), options.data / "pictures"
    # UKBench shows each object four times: look-alikes that are no copies.
    sets = ["corel-5k"] if options.tuning else ["wang", "flickr", "ukbench"]
    photos = [path for name in sets for path in sorted((pictures / name).glob("*.jp*g"))[:1000]]
    true_videos, arguable = plant_videos(videos, options, folder, random)
    true_photos = plant_photos(photos, options, folder, random)
    with framehound.Library(options.work / f"library-{name}") as library:
        library.index([folder, *videos, *photos])
        started = time.perf_counter()
        groups = library.duplicates()
        seconds = time.perf_counter() - started
    pairs = (combinations({Path(item.path) for item in group.items}, 2) for group in groups)
    found = {frozenset(pair) for group in pairs for pair in group} - arguable
    rows = []
    for kind, true in (("Videos", true_videos), ("Photos", true_photos)):
        own = {
            pair
            for pair in found
            if (min(pair).suffix == ".jpg" or min(pair).suffix == ".jpeg") == (kind == "Photos")
        }
        right = len(own & true)
        rows.append(
            [kind, len(true), len(own), f"{right / len(own):.1%}", f"{right / len(true):.1%}"]
        )
        for pair in own ^ true:
            print("  missed" if pair in true else "  extra", *sorted(path.name for path in pair))
    print_table(
        f"Duplicates, in {seconds:.0f} s",
        ["Kind", "Planted pairs", "Found", "Precision", "Recall"],
        rows,
    )


if __name__ == "__main__":
    main()
