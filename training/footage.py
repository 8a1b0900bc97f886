"""The real shots and pictures that training may use."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.transition_labels import read_labels, shots_between
from framehound.media.pictures import read_picture
from framehound.media.video import WHOLE, StretchReader
from framehound.pixels.scale import shrink

# Runs of frames in which the labels miss no transition. The videos not named here, and the rest of
# these, are left for the benchmarks.
TRAINING_FRAMES = {
    "big_buck_bunny": [range(160, 9080), range(9180, 12870), range(14040, 14700)],
    "surf_trailer_rest": [range(2775)],
    "university_interviews": [range(110, 346), range(1056, 1853), range(2980, 3130)],
    "volcano_timelapse": [range(68, 4029)],
}
VALIDATION_FRAMES = {
    "big_buck_bunny": [range(12870, 13900)],
    "surf_trailer_rest": [range(2775, 3240)],
    "volcano_timelapse": [range(4029, 4780)],
}
VALIDATION_CLIPS = {"butterfly", "kinetics_segway", "marathon"}
SHORTEST_SHOT = 12


class Footage(NamedTuple):
    videos: dict[str, list[np.ndarray]]
    """Each video's shots, as arrays (frames, 72, 128, 3)."""
    pictures: list[np.ndarray]
    """Pictures (128, 192, 3), with related ones side by side."""


def load_footage(data: Path, cache: Path, validation: bool) -> Footage:
    videos = {}
    for name, usable in (VALIDATION_FRAMES if validation else TRAINING_FRAMES).items():
        frames = _decode(data / f"video/edited/{name}.mp4", cache)
        labels = read_labels(data / f"video/labels/{name}.model.txt")
        shots = shots_between(labels, len(frames), margin=25)
        runs = [range(max(s.start, u.start), min(s.stop, u.stop)) for s in shots for u in usable]
        videos[name] = [frames[r.start : r.stop] for r in runs if len(r) >= SHORTEST_SHOT]
    clips = sorted((data / "video/clips").iterdir())
    videos["clips"] = [
        _decode(p, cache) for p in clips if (p.stem in VALIDATION_CLIPS) == validation
    ]
    pictures = _read_pictures(data / "pictures/corel-5k", cache)
    return Footage(videos, list(pictures[-400:] if validation else pictures[:-400]))


def _decode(path: Path, cache: Path) -> np.ndarray:
    saved = cache / f"{path.stem}.npy"
    if not saved.exists():
        np.save(saved, [shrink(f.rgb(256), 128, 72) for f in StretchReader(str(path), WHOLE)])
    return np.asarray(np.load(saved, mmap_mode="r"))


def _read_pictures(folder: Path, cache: Path) -> np.ndarray:
    saved = cache / "pictures.npy"
    if not saved.exists():
        paths = sorted(folder.glob("*.jpeg"), key=lambda path: int(path.stem))
        pictures = (read_picture(path).rgb for path in paths)
        np.save(saved, [rgb for rgb in pictures if rgb.shape == (128, 192, 3)])
    return np.asarray(np.load(saved, mmap_mode="r"))
