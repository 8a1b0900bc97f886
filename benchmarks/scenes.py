"""Score scene boundaries and recurring set-ups on programs assembled from held-out shots.

python benchmarks/scenes.py DATA
"""

import argparse
import json
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
from held_out_shots import CACHE, held_out_shots, write_video
from markdown_tables import print_table
from transition_labels import Tally, Transition, tally

from framehound.analysis.video import analyze_video

PROGRAMS, SCENES = 8, 8
STYLES = {
    "mixed": "Each scene alternates shots of different videos",
    "single": "Each scene alternates shots of one video",
}


def choose_views(style, unused, last_videos, random):
    """Take two or three shots out of `unused`, from videos that the scene before did not show."""
    count = random.choice([2, 2, 3])
    by_video = {}
    for index, shot in unused.items():
        if shot.video not in last_videos:
            by_video.setdefault(shot.video, []).append(index)
    groups = list(by_video.values())
    if style == "single":
        groups = [group for group in groups if len(group) > 1]
        chosen = random.permutation(groups[random.integers(len(groups))])[:count]
    else:
        chosen = [random.choice(groups[i]) for i in random.permutation(len(groups))[:count]]
    return {int(index): unused.pop(index) for index in chosen}


def assemble(style, shots, random):
    """Return frames, and each take's first frame, scene and source shot."""
    frames, takes, unused, last_videos = [], [], dict(enumerate(shots)), set()
    for scene in range(SCENES):
        views = choose_views(style, unused, last_videos, random)
        last_videos = {shot.video for shot in views.values()}
        for index in np.resize(list(views), random.integers(2 * len(views), 9)).tolist():
            source, length = views[index].frames, random.integers(20, 34)
            takes.append((len(frames), scene, index))
            frames += list(source[random.integers(len(source) - length) :][:length])
    return frames, takes


def programs(data, seed):
    folder = CACHE / f"scenes-{seed}"
    if not (folder / "truth.json").exists():
        shots, random, truth = held_out_shots(data), np.random.default_rng(seed), {}
        for name in (f"{style}-{number}.mp4" for style in STYLES for number in range(PROGRAMS)):
            frames, truth[name] = assemble(name.split("-")[0], shots, random)
            write_video(folder / name, frames)
        (folder / "truth.json").write_text(json.dumps(truth))
    return {folder / k: v for k, v in json.loads((folder / "truth.json").read_text()).items()}


def boundaries(starts_and_scenes):
    return [Transition("cut", b[0], b[0]) for a, b in pairwise(starts_and_scenes) if a[1] != b[1]]


def score_setups(takes, segments):
    """Count the pairs of takes that share a set-up, each judged ten frames after its start."""
    starts = [segment.start_frame for segment in segments]
    setups = [segments[np.searchsorted(starts, take[0] + 10, "right") - 1].setup for take in takes]
    pairs = list(combinations(range(len(takes)), 2))
    true = {(a, b) for a, b in pairs if takes[a][2] == takes[b][2]}
    found = {(a, b) for a, b in pairs if setups[a] is not None and setups[a] == setups[b]}
    return Tally(len(true & found), len(true - found), len(found - true))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    scenes, setups = dict.fromkeys(STYLES, Tally()), dict.fromkeys(STYLES, Tally())
    for path, takes in programs(options.data, options.seed).items():
        style, segments = path.name.split("-")[0], analyze_video(str(path)).segments
        found = boundaries([(segment.start_frame, segment.scene) for segment in segments])
        scenes[style] += tally(boundaries(takes), found)
        setups[style] += score_setups(takes, segments)
    rows = [[title, scenes[style], setups[style]] for style, title in STYLES.items()]
    print_table("Scenes", ["Programs", "Scene boundaries", "Pairs of shots in one set-up"], rows)


if __name__ == "__main__":
    main()
