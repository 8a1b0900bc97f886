"""Real shots that neither training nor tuning has seen, and a writer for edits made of them."""

import tempfile
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from av.video.reformatter import VideoReformatter
from transition_labels import read_labels, shots_between

from framehound.media.video import WHOLE, StretchReader
from framehound.pixels.scale import shrink

CACHE = Path(tempfile.gettempdir()) / "framehound-structure"
TUNING_VIDEOS = {
    "big_buck_bunny",
    "surf_trailer_rest",
    "university_interviews",
    "volcano_timelapse",
}
WIDTH, HEIGHT, RATE = 192, 108, 25
SHORTEST, LONGEST = 36, 100
# The middle frames of shots that are mere title cards, or hold a transition that the labels miss.
# Model-labelled from a contact sheet; a detector pointed out the one in tears_of_steel_battle.
UNFIT = {
    "chromecast_ad_720p": {96, 198, 405},
    "creative_commons_animation": {3261, 4595},
    "elephants_dream": {700},
    "natgeo_promo": {56},
    "sintel_trailer_720p": {53, 286, 365, 467, 985, 1191},
    "surf_trailer_1080p": {100},
    "tears_of_steel_battle": {1165},
    "tv_promo_anamorphic": {188},
}


class Shot(NamedTuple):
    video: str
    frames: np.ndarray


def best_labels(data: Path, name: str) -> Path:
    """Return a video's labels by people if it has any, and otherwise the model's."""
    return min((data / "video/labels").glob(f"{name}.*.txt"))


def held_out_shots(data: Path) -> list[Shot]:
    """Return the middle of every long enough shot of the videos that are only reported on."""
    shots = []
    for path in sorted((data / "video/edited").iterdir()):
        if path.stem in TUNING_VIDEOS:
            continue
        reader = StretchReader(str(path), WHOLE)
        frames = np.stack([shrink(frame.rgb(2 * WIDTH), WIDTH, HEIGHT) for frame in reader])
        for shot in shots_between(read_labels(best_labels(data, path.stem)), len(frames), 15):
            middle, reach = (shot.start + shot.stop) // 2, min(len(shot), LONGEST) // 2
            if len(shot) >= SHORTEST and middle not in UNFIT.get(path.stem, ()):
                shots.append(Shot(path.stem, frames[middle - reach : middle + reach].copy()))
    return shots


def write_video(path: Path, frames, rate: int = RATE) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(str(path), "w") as output:
        stream = output.add_stream("libx264", rate, {"preset": "veryfast", "crf": "23"})
        stream.codec_context.height, stream.codec_context.width = frames[0].shape[:2]
        stream.codec_context.thread_count = 1
        reformatter = VideoReformatter()
        for number, rgb in enumerate(frames):
            frame = av.VideoFrame.from_ndarray(rgb, "rgb24")
            frame = reformatter.reformat(frame, format="yuv420p", threads=1)
            frame.pts, frame.time_base = number, Fraction(1, rate)
            output.mux(stream.encode(frame))
        output.mux(stream.encode())
