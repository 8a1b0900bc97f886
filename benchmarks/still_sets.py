"""Edited stills with known origins, and libraries that hold or lack them. All are cached."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from footage import FEATURELESS, cuts, decoded, display, shown, small_frames, write_video
from still_edits import EDITS

_MARGIN = 15  # Frames at a withheld shot's ends, which a transition may share with its neighbors.


class Drawn(NamedTuple):
    path: Path
    edit: str
    video: Path
    frame: int


def draw_stills(frames_by_video, count, edits_each, folder, work, seed):
    """`count` random frames among the given ones, each saved with `edits_each` of the edits.

    A video's chance grows with the root of its length, so that long ones do not drown the rest.
    """
    random = np.random.default_rng(seed)
    usable = {
        video: frames[_has_features(small_frames(video, work)[frames])]
        for video, frames in frames_by_video.items()
    }
    chances = np.sqrt([len(frames) for frames in usable.values()])
    shares = random.multinomial(count, chances / chances.sum())
    folder.mkdir(parents=True, exist_ok=True)
    stills = []
    for (video, frames), share in zip(usable.items(), shares, strict=True):
        drawn = [
            Drawn(folder / f"{video.stem}-{frame}-{edit}{_suffix(edit)}", edit, video, frame)
            for frame in random.choice(frames, min(share, len(frames)), replace=False).tolist()
            for edit in random.choice(list(EDITS), edits_each, replace=False).tolist()
        ]
        _save_missing(video, [still for still in drawn if not still.path.exists()], seed)
        stills += drawn
    return stills


def _has_features(small):
    """Black bars around a blank picture are no feature."""
    return (small.std(axis=(1, 2)) > FEATURELESS) & (small[:, 7:-7, 8:-8].std(axis=(1, 2)) > 2)


def _suffix(edit):
    return ".png" if edit in ("untouched", "jpeg", "thumbnail", "combined") else ".jpg"


def _save_missing(video, stills, seed):
    last = max((still.frame for still in stills), default=-1)
    for number, frame in zip(range(last + 1), decoded(video), strict=False):
        for still in (still for still in stills if still.frame == number):
            random = np.random.default_rng([seed, number, list(EDITS).index(still.edit)])
            image = EDITS[still.edit](shown(frame, video), random)
            image.save(still.path, quality=90, compress_level=1)


def all_frames(videos, work):
    return {video: np.arange(len(small_frames(video, work))) for video in videos}


def withhold_shots(data, videos, folder, work):
    """Write each video without every third shot, and return the frames that were left out."""
    withheld = {}
    for video in videos:
        count = len(small_frames(video, work))
        edges = cuts(data, video, count)
        shot = np.searchsorted(edges, np.arange(count), side="right") - 1
        left_out = shot % 3 == 1
        inward = np.minimum(np.arange(count) - edges[shot], edges[shot + 1] - np.arange(count))
        withheld[video] = np.flatnonzero(left_out & (inward > _MARGIN))
        if not (path := folder / f"{video.stem}.mp4").exists():
            kept = (frame for frame, out in zip(decoded(video), left_out, strict=True) if not out)
            write_video(path, kept, *display(video), crf=20)
    return withheld
