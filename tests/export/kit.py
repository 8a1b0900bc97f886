"""Sources that exist only on paper, and small real videos whose sound tells the time."""

import os
from dataclasses import fields
from fractions import Fraction
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np

from framehound.export.listing import Listing
from framehound.export.sources import Source
from framehound.media.seeking import FrameSource, read_timeline
from framehound.records.analysis import DescribedSegment
from framehound.records.exports import FORMATS, ExportOptions
from framehound.records.matches import TracedStretch
from framehound.records.scope import absolute
from framehound.records.timeline import Timeline

NTSC_FILM, NTSC, NTSC_DOUBLE = (Fraction(1000 * rate, 1001) for rate in (24, 30, 60))
SAMPLE_RATE = 48_000


class Range(NamedTuple):
    path: os.PathLike | str
    start: float | None
    end: float | None


def paper_video(name, lengths, rate=25, timecode=None):
    """A video that is offline, with shots of these lengths, two to a scene."""
    rate, edges = Fraction(rate), [0, *accumulate(lengths)]
    seek_points = np.zeros((0, 3), np.int64)
    timeline = Timeline(np.arange(edges[-1] + 1), 1 / rate, rate, 0, seek_points, timecode)
    segments = [
        DescribedSegment("shot", a, b, a / rate, b / rate, a, (a,), n // 2 + 1, None, b"", [])
        for n, (a, b) in enumerate(pairwise(edges))
    ]
    return Source(absolute(f"/unplugged/{name}"), 1920, 1080, timeline, segments)


def paper_picture(name):
    page = DescribedSegment("shot", 0, 1, None, None, 0, (0,), 1, None, b"", [])
    return Source(absolute(f"/unplugged/{name}"), 4000, 3000, None, [page])


def frames_of(source, start, end):
    rate = source.timeline.rate
    return Range(source.path, float(start / rate), float(end / rate))


def traced(query, query_frames, source, frames, speed=1.0, mirrored=False):
    """A stretch with what a conform list reads of it, and None for the rest."""
    _, query_start, query_end = frames_of(query, *query_frames)
    known = {
        **frames_of(source, *frames)._asdict(),
        "query": query.path,
        "query_start": query_start,
        "query_end": query_end,
        "query_start_frame": query_frames[0],
        "query_end_frame": query_frames[1],
        "speed": abs(speed),
        "backward": speed < 0,
        "mirrored": mirrored,
    }
    return TracedStretch(**{field.name: known.get(field.name) for field in fields(TracedStretch)})


def cut_list(exported, sources, **choices):
    by_path = {source.path: source for source in sources}
    return Listing.of(exported).cut_list(by_path.get, FORMATS["edl"], ExportOptions(**choices))


def hiss(seconds):
    """Soft noise, of which no stretch resembles another."""
    noise = np.random.default_rng(5).normal(0, 0.4, int(seconds * SAMPLE_RATE))
    return np.convolve(noise, np.hanning(15) / 7, "same").astype(np.float32)


def add_sound(video: Path, samples, codec="aac") -> Path:
    """Give a video a stereo track that starts with its first frame."""
    silent = video.rename(video.with_stem("silent"))
    with av.open(str(silent)) as source, av.open(str(video), "w") as output:
        output.metadata.update(source.streams.video[0].metadata)
        picture = output.add_stream_from_template(source.streams.video[0])
        sound = output.add_stream(codec, SAMPLE_RATE, layout="stereo")
        frame = av.AudioFrame.from_ndarray(np.stack([samples, samples]), "fltp", "stereo")
        frame.sample_rate, frame.time_base = SAMPLE_RATE, Fraction(1, SAMPLE_RATE)
        first = source.streams.video[0].start_time * source.streams.video[0].time_base
        frame.pts = round(first * SAMPLE_RATE)
        packets = [packet for packet in source.demux(video=0) if packet.size]
        for packet in packets:
            packet.stream = picture
        packets += [*sound.encode(frame), *sound.encode()]
        output.mux(sorted(packets, key=lambda packet: (packet.dts or 0) * packet.time_base))
    silent.unlink()
    return video


def read_frames(path):
    with FrameSource(path, read_timeline(path)) as source:
        return [frame.rgb() for frame in source.frames()]


def read_left_channel(path):
    with av.open(str(path)) as container:
        resampler = av.AudioResampler("fltp", "stereo", SAMPLE_RATE)
        frames = (each for frame in container.decode(audio=0) for each in resampler.resample(frame))
        return np.concatenate([frame.to_ndarray()[0] for frame in frames])


def nearest_frames(frames, originals):
    """The number of the original that each frame is most like."""
    stack = np.array(originals)[:, ::3, ::3].astype(np.int16)
    return [int(np.abs(stack - frame[::3, ::3]).sum((1, 2, 3)).argmin()) for frame in frames]


def seconds_into(sound, excerpt):
    """Where in `sound` the excerpt is from."""
    size = len(sound) + len(excerpt)
    likeness = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(excerpt, size).conj(), size)
    return likeness.argmax() / SAMPLE_RATE
