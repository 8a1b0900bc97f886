"""Real footage for the matching benchmarks, read with PyAV alone, so that truth is independent."""

import argparse
import tempfile
from fractions import Fraction
from functools import cache
from pathlib import Path

import av
import numpy as np

TUNING = ("big_buck_bunny", "surf_trailer_rest", "university_interviews", "volcano_timelapse")
FEATURELESS = 10  # Gray level deviation at 64 x 36.


def arguments(description, **counts):
    """The options that the matching benchmarks share, and a number for each of `counts`."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=lambda text: Path(text).resolve())
    work = Path(tempfile.gettempdir(), "framehound-matching")
    parser.add_argument("--work", type=Path, default=work, help="keeps what takes long to make")
    parser.add_argument("--tuning", action="store_true", help="use the footage meant for tuning")
    for name, default in counts.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    return parser.parse_args()


def edited_videos(data, tuning):
    """The videos that may be tuned on, or the others, which are reported on."""
    videos = sorted((data / "video/edited").iterdir())
    return [video for video in videos if (video.stem in TUNING) == tuning]


def decoded(video):
    with av.open(str(video)) as container:
        yield from container.decode(video=0)


@cache
def display(video):
    """The size at which a player shows the video, and its frame rate."""
    with av.open(str(video)) as container:
        stream = container.streams.video[0]
        width = round(stream.codec_context.width * (stream.sample_aspect_ratio or 1))
        rate = stream.guessed_rate
        return (width, stream.codec_context.height), Fraction(rate.numerator, rate.denominator)


@cache
def frame_times(video):
    """Seconds from the first frame. One of the videos has gaps in its timestamps."""
    with av.open(str(video)) as container:
        packets = (packet for packet in container.demux(video=0) if packet.size)
        ticks = np.sort([packet.pts or packet.dts or 0 for packet in packets])
        times = ticks * float(container.streams.video[0].time_base)
    return times - times[0]


def shown(frame, video, within=None):
    """A decoded frame as a player shows it, in a window of the size `within` if that is given."""
    size = np.array(display(video)[0])
    width, height = np.rint(size * (min(within / size) if within else 1)).astype(int).tolist()
    untagged_hd = frame.colorspace == 2 and frame.height >= 720
    matrix = {"src_colorspace": "ITU709"} if untagged_hd else {}
    return frame.reformat(width, height, "rgb24", threads=1, **matrix).to_image()


@cache
def small_frames(video, work):
    """Every frame in gray at 64 x 36, at which "looks the same" is measured."""
    saved = work / "small" / f"{Path(video).name}.npy"
    if not saved.exists():
        scaler = av.video.reformatter.VideoReformatter()
        frames = (
            scaler.reformat(frame, 64, 36, "gray", interpolation="AREA", threads=1)
            for frame in decoded(video)
        )
        saved.parent.mkdir(parents=True, exist_ok=True)
        np.save(saved, [frame.to_ndarray().copy() for frame in frames])
    return np.load(saved, mmap_mode="r")


def difference(first, second):
    return float(np.abs(first.astype(np.float32) - second).mean())


def cuts(data, video, frame_count):
    """The first frames of the video's shots, by the model's labels, and then its end."""
    labels = data / "video/labels" / f"{video.stem}.model.txt"
    lines = labels.read_text().splitlines() if labels.exists() else []
    starts = [int(line.split()[-1]) for line in lines if line and not line.startswith("#")]
    return np.unique([0, *starts, frame_count])


def write_video(path, frames, size, rate, crf=23):
    """Encode PyAV frames or PIL images as H.264."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}")
    with av.open(str(draft), "w") as output:
        stream = output.add_stream("libx264", rate, {"preset": "superfast", "crf": str(crf)})
        stream.codec_context.width, stream.codec_context.height = (side // 2 * 2 for side in size)
        for number, frame in enumerate(frames):
            frame = frame if isinstance(frame, av.VideoFrame) else av.VideoFrame.from_image(frame)
            frame.pts, frame.time_base, frame.pict_type = number, 1 / Fraction(rate), 0
            output.mux(stream.encode(frame))
        output.mux(stream.encode())
    draft.replace(path)
