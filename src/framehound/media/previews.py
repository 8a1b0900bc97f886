"""Pictures and video in forms that every browser shows. They are made in memory, on demand."""

import io
from contextlib import closing
from dataclasses import replace
from itertools import pairwise

import av
import numpy as np
from PIL import Image

from framehound.media.containers import main_video_stream, open_container
from framehound.media.encoding import FOR_VIEWING, Encoding, VideoWriter
from framehound.media.kinds import kind_of
from framehound.media.pictures import read_picture
from framehound.media.seeking import FrameSource
from framehound.media.signatures import may_be_animation, read_head
from framehound.media.soundtrack import Soundtrack
from framehound.media.timing import time_of
from framehound.media.traits import STEREO, main_sound_stream, read_traits
from framehound.media.video import StretchReader
from framehound.pixels.frame import RgbFrame
from framehound.records.arrays import Pixels
from framehound.records.timeline import Timeline

_JPEG_QUALITY = 88
_STRIP_FRAMES = 12
_STRIP_SIDE = 320
_PREVIEW_SIDE = 960
# Without B-frames, pieces that are encoded apart join exactly.
_QUICK = replace(FOR_VIEWING, options={"preset": "ultrafast", "crf": "22", "bf": "0"})
_FRAGMENTED = {"movflags": "frag_keyframe+delay_moov+default_base_moof"}

_BROWSER_CONTAINERS = {"mov,mp4,m4a,3gp,3g2,mj2": "video/mp4", "matroska,webm": "video/webm"}
_BROWSER_VIDEO = {"av1", "h264", "hevc", "vp8", "vp9"}
_BROWSER_SOUND = {"aac", "flac", "mp3", "opus", "vorbis"}
_INTERLACED = range(2, 6)  # FFmpeg's field orders.


def jpeg(rgb: Pixels) -> bytes:
    stored = io.BytesIO()
    Image.fromarray(rgb).save(stored, "JPEG", quality=_JPEG_QUALITY)
    return stored.getvalue()


def page_jpeg(path: str, page: int, longest: int) -> bytes:
    return jpeg(RgbFrame(read_picture(path, longest, page).rgb).rgb(longest))


def first_jpeg(path: str, longest: int) -> bytes:
    """A picture, or the first frame of a video that need not be indexed."""
    if kind_of(path) == "picture":
        return page_jpeg(path, 0, longest)
    return jpeg(next(iter(StretchReader(path))).rgb(longest))


def strip_jpeg(source: FrameSource, frames: range) -> bytes:
    """Twelve evenly spread frames, side by side."""
    numbers = np.linspace(frames[0], frames[-1], _STRIP_FRAMES).round().astype(int).tolist()
    pictures = [Image.fromarray(source.frame(number).rgb(_STRIP_SIDE)) for number in numbers]
    return jpeg(np.hstack([np.asarray(each.resize(pictures[0].size)) for each in pictures]))


def browser_media_type(path: str, timeline: Timeline) -> str | None:
    """The file's media type, if a browser is likely to play it with the timeline's own times."""
    origin = timeline.origin
    starts_at_zero = origin is not None and abs(origin * timeline.time_base * timeline.rate) < 0.25
    if not starts_at_zero or may_be_animation(read_head(path)):
        return None
    with open_container(path) as container:
        video, sound = main_video_stream(container, path), main_sound_stream(container)
        codec = video.codec_context
        plays = (
            codec.codec.canonical_name in _BROWSER_VIDEO
            and codec.field_order not in _INTERLACED
            and (sound is None or sound.codec_context.codec.canonical_name in _BROWSER_SOUND)
        )
        return _BROWSER_CONTAINERS.get(container.format.name) if plays else None


def preview_media_type(path: str | None) -> str:
    sound = ", mp4a.40.2" if path and read_traits(path).sound else ""
    return f'video/mp4; codecs="avc1.42C028{sound}"'


def preview_mp4(path: str, source: FrameSource, timeline: Timeline, frames: range) -> bytes:
    """These frames and their sound as a fragmented MP4 that starts at time 0."""
    sound = read_traits(path).sound and STEREO
    encoding = Encoding(_QUICK, timeline.rate, timeline.time_base, sound)
    ticks = timeline.ticks[frames.start : frames.stop + 1].tolist()
    stored = io.BytesIO()
    with (
        closing(Soundtrack(path, timeline, STEREO)) as soundtrack,
        av.open(stored, "w", "mp4", container_options=_FRAGMENTED) as container,
    ):
        writer = VideoWriter(container, encoding)
        soundtrack.move_to(time_of(timeline, frames.start))
        for number, (start, end) in zip(frames, pairwise(ticks), strict=True):
            writer.add(source.frame(number).rgb(_PREVIEW_SIDE), end - start, soundtrack.read)
        writer.finish()
    return stored.getvalue()
