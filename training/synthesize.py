"""Synthesize programs, and save their frame measures and labels for `training.fit`."""

import argparse
from pathlib import Path

import cv2
import numpy as np

from framehound.descriptors.histogram import BINS, count_colors
from framehound.pixels.color import rgb_to_ycbcr
from framehound.structure.measures import measure_frames
from training.canvas import HEIGHT, WIDTH
from training.chance import Chance
from training.footage import load_footage
from training.programs import FRAMES, edit_program

# In the order of the network's outputs. A label of -1 means that either verdict is right.
OUTPUTS = ("cut", "gradual", "middle", "dissolve", "fade", "wipe")


def to_grids(frames):
    strip = frames.astype(np.uint8).transpose(0, 2, 3, 1).reshape(-1, WIDTH, 3)
    return rgb_to_ycbcr(strip).reshape(3, -1, HEIGHT, WIDTH).swapaxes(0, 1).copy()


def measure_program(boxed, content):
    grids, counts = to_grids(boxed), np.empty((len(boxed), BINS), np.uint16)
    for grid, row in zip(grids if content is boxed else to_grids(content), counts, strict=True):
        count_colors(grid, row)
    return measure_frames(grids, counts)


def label_frames(transitions):
    labels = np.zeros((FRAMES, len(OUTPUTS)), np.int8)
    labels[:, 3:] = -1
    for kind, start, end in transitions:
        if kind == "faint":
            labels[start : end + 1] = -1
        elif kind == "cut":
            labels[start, 0] = 1
        else:
            third = (end - start) // 3
            labels[start:end, 1] = labels[start + third : end - third, 2] = 1
            labels[start:end, 3:] = [kind == name for name in OUTPUTS[3:]]
    return labels


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of test data")
    parser.add_argument("work", type=Path, help="a folder for decoded footage and the examples")
    parser.add_argument("--programs", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--validation", action="store_true", help="use the held-out footage")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    options.work.mkdir(parents=True, exist_ok=True)
    footage = load_footage(options.data, options.work, options.validation)
    measures, labels = [], []
    for number in range(options.programs):
        boxed, content, transitions = edit_program(Chance([options.seed, number]), footage)
        measures.append(measure_program(boxed, content).astype(np.float16))
        labels.append(label_frames(transitions))
    name = "validation" if options.validation else "training"
    np.savez(options.work / f"{name}-{options.seed}.npz", measures=measures, labels=labels)


if __name__ == "__main__":
    main()
