"""Segments with known relatives, for the paper's two experiments on video."""

from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from corel_histograms import corel_paths
from transition_labels import read_labels, shots_between

from framehound.descriptors.group import (
    average_histogram,
    intersection_histogram,
    median_histogram,
    optimal_key_frame,
)
from framehound.descriptors.histogram import frame_counts, shares, ycbcr_histogram
from framehound.media.pictures import read_picture
from framehound.media.video import StretchReader
from framehound.pixels.scale import shrink

SETUPS = Path(__file__).with_name("recurring_setups.txt")
SHORTEST = 4
BLANK = 0.98  # The share of one bin from which a segment's key frame counts as blank.
FRAMES_A_TAKE = 200


class Segment(NamedTuple):
    """Segments with the same `relatives` are right answers for each other."""

    average: np.ndarray
    median: np.ndarray
    key: np.ndarray
    intersection: np.ndarray
    some_frame: np.ndarray
    relatives: str | None

    @property
    def rescaled_median(self):
        return self.median / self.median.sum()


def segment(histograms, relatives, random):
    return Segment(
        average_histogram(histograms),
        median_histogram(histograms),
        histograms[optimal_key_frame(histograms)],
        intersection_histogram(histograms),
        histograms[random.integers(len(histograms))],
        relatives,
    )


def edited_segments(data: Path) -> list[Segment]:
    """The labeled shots and gradual transitions of the edited videos, without blank ones."""
    random, segments = np.random.default_rng(0), []
    for video in sorted((data / "video" / "edited").iterdir()):
        counts = np.array([frame_counts(frame) for frame in StretchReader(video)])
        labels = min((data / "video" / "labels").glob(f"{video.stem}.*"))  # "human" before "model".
        transitions = read_labels(labels)
        gradual = [range(transition.start, transition.end) for transition in transitions]
        for frames in shots_between(transitions, len(counts), margin=1) + gradual:
            if len(frames) >= SHORTEST:
                segments.append(segment(shares(counts[frames]), setup_of(video, frames), random))
    return [found for found in segments if found.key.max() < BLANK]


def setup_of(video: Path, frames: range) -> str | None:
    for line in SETUPS.read_text().splitlines():
        name, *marks = line.split()
        if name == video.stem and any(int(mark) in frames for mark in marks):
            return line
    return None


def take_pieces(data: Path) -> list[Segment]:
    """Each single-shot clip in four pieces: as shot, occluded, relit, and both."""
    random, segments, objects = np.random.default_rng(0), [], iter(corel_paths(data))
    for clip in sorted((data / "video" / "clips").iterdir()):
        frames = np.array([frame.rgb(128) for frame in islice(StretchReader(clip), FRAMES_A_TAKE)])
        plain, hidden, lit, both = np.array_split(frames, 4)
        for piece in (
            plain,
            occluded(hidden, next(objects), random),
            relit(lit, random),
            relit(occluded(both, next(objects), random), random),
        ):
            histograms = np.array([ycbcr_histogram(rgb) for rgb in piece])
            segments.append(segment(histograms, clip.name, random))
    return segments


def occluded(frames, picture: Path, random):
    """A picture as large as the frame crosses it, during 40% to 80% of the piece."""
    count, height, width, _ = frames.shape
    cover, result = shrink(read_picture(picture).rgb, width, height), frames.copy()
    length = round(count * random.uniform(0.4, 0.8))
    crossing = result[random.integers(count - length + 1) :]
    for frame, left in zip(crossing, np.linspace(-width, width, length).astype(int), strict=False):
        columns = np.arange(max(left, 0), min(left + width, width))
        frame[:, columns] = cover[:, columns - left]
    return result


def relit(frames, random):
    """The light drifts by 20% to 50%, up or down."""
    gains = np.linspace(1, 1 + random.choice([-1, 1]) * random.uniform(0.2, 0.5), len(frames))
    return (frames * gains[:, None, None, None]).clip(0, 255).astype(np.uint8)
