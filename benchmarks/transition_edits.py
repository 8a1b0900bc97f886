"""Edits with known transitions and flashes, made of held-out shots.

FFmpeg's xfade filter draws the transitions, so they share no code with the training examples.
"""

import json
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from held_out_shots import CACHE, HEIGHT, RATE, WIDTH, held_out_shots, write_video
from transition_labels import Transition

PROGRAMS, TRANSITIONS = 8, 50
EFFECTS = {
    "dissolve": ["fade"],
    "fade": ["fadeblack", "fadeblack", "fadewhite"],
    "wipe": ["wipeleft", "wiperight", "wipeup", "wipedown", "radial", "circleopen", "diagtl"],
}
# Each variant's frame rate, reached by repeating frames, and the rows of black above and below.
VARIANTS = {"plain": (RATE, 0), "letterboxed": (RATE, 18), "30 fps": (30, 0), "60 fps": (60, 0)}
STEADY = 6
"""The frames that a shot keeps for itself at least, and on each side of a flash."""


class Edit(NamedTuple):
    path: Path
    transitions: list[Transition]
    flashes: list[Transition]


def synthesized_edits(data: Path, seed: int) -> dict[str, list[Edit]]:
    """Return each variant's programs, which are made once and then kept in the cache."""
    folder = CACHE / f"edits-{seed}"
    truth = folder / "truth.json"
    if not truth.exists():
        shots, random = held_out_shots(data), np.random.default_rng(seed)
        truth_lists = [_write_program(folder, n, shots, random) for n in range(PROGRAMS)]
        truth.write_text(json.dumps(truth_lists))
    return {
        variant: [
            Edit(folder / f"{variant} {number}.mp4", *(_at_rate(events, rate) for events in lists))
            for number, lists in enumerate(json.loads(truth.read_text()))
        ]
        for variant, (rate, _) in VARIANTS.items()
    }


def _at_rate(events, rate):
    return [Transition(kind, -(-a * rate // RATE), -(-b * rate // RATE)) for kind, a, b in events]


def _write_program(folder, number, shots, random):
    frames, transitions, flashes = _edit(shots, random)
    for variant, (rate, bar) in VARIANTS.items():
        boxed = np.pad(frames, ((0, 0), (bar, bar), (0, 0), (0, 0)))
        shown = [boxed[t * RATE // rate] for t in range(len(frames) * rate // RATE)]
        write_video(folder / f"{variant} {number}.mp4", shown, rate)
    return transitions, flashes


def _edit(shots, random):
    order = random.permutation(len(shots))
    takes = [_excerpt(shots[i].frames, random) for i in np.resize(order, TRANSITIONS + 1)]
    frames, transitions, flashes, alone_from = list(takes[0]), [], [], 0
    for take in takes[1:]:
        kind = str(random.choice(["cut", *EFFECTS], p=[0.5, 0.2, 0.15, 0.15]))
        room = min(len(frames) - alone_from - STEADY, len(take) - 8 - STEADY, 36)
        length = 0 if kind == "cut" else int(random.integers(8, room + 1))
        start = len(frames) - length
        if start - alone_from > 2 * STEADY + 3 and random.random() < 0.6:
            flashes.append(_flash(frames, alone_from + STEADY, start - STEADY, random))
        if length:
            frames[start:] = _xfade(frames[start:], take[:length], random.choice(EFFECTS[kind]))
        transitions.append(Transition(kind, start, start + length))
        alone_from = len(frames)
        frames += list(take[length:])
    return frames, transitions, flashes


def _excerpt(frames, random):
    length = min(random.integers(36, 70), len(frames))
    return frames[random.integers(len(frames) - length + 1) :][:length]


def _flash(frames, earliest, latest, random):
    length = int(random.integers(1, 4))
    start = int(random.integers(earliest, latest - length))
    gain, lift = random.uniform(1, 2), random.uniform(50, 180)
    for t in range(start, start + length):
        frames[t] = np.minimum(frames[t] * gain + lift, 255).astype(np.uint8)
    return Transition("flash", start, start + length)


def _xfade(old, new, effect):
    """Return the mixed frames. The filter's first frame is still the old one, and is dropped."""
    graph, tick = av.filter.Graph(), Fraction(1, RATE)
    form = f"video_size={WIDTH}x{HEIGHT}:pix_fmt=gbrp:time_base={tick}:frame_rate={RATE}"
    sources = [graph.add("buffer", form) for _ in range(2)]
    mixer = graph.add("xfade", f"transition={effect}:offset=0:duration={(len(old) + 1) / RATE}")
    for position, source in enumerate(sources):
        source.link_to(mixer, 0, position)
    mixer.link_to(sink := graph.add("buffersink"))
    graph.configure()
    for source, run in zip(sources, (old, new), strict=True):
        for number, rgb in enumerate([run[0], *run, run[-1]]):
            frame = av.VideoFrame.from_ndarray(rgb, "rgb24").reformat(format="gbrp", threads=1)
            frame.pts, frame.time_base = number, tick
            source.push(frame)
        source.push(None)
    return [sink.pull().to_ndarray(format="rgb24") for _ in range(len(old) + 1)][1:]
