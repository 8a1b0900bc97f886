"""Write a video file with sound."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer
from av.video.frame import PictureType
from av.video.reformatter import VideoReformatter

from framehound.media.frames import VideoFrame
from framehound.media.signatures import reason_of
from framehound.media.soundtrack import LAYOUTS
from framehound.media.traits import HDR_TRANSFERS, SoundForm, Traits
from framehound.records.arrays import Floats, Pixels
from framehound.records.errors import FramehoundError

_BT709 = 1  # The code point of its primaries, its transfer curve and its matrix alike.
_AAC_BITS_PER_CHANNEL = 96_000


@dataclass(frozen=True)
class Codec:
    suffix: str
    encoder: str
    options: dict[str, str]
    pixel_format: str
    hdr_pixel_format: str
    sound_encoder: str


def _h264(quality: int) -> Codec:
    options = {"preset": "veryfast", "crf": str(quality)}
    return Codec(".mp4", "libx264", options, "yuv420p", "yuv420p10le", "aac")


CODECS = {
    "h264": _h264(17),
    "prores": Codec(".mov", "prores", {"profile": "3"}, "yuv422p10le", "yuv422p10le", "pcm_s24le"),
}
FOR_VIEWING = _h264(21)


@dataclass(frozen=True)
class Encoding:
    """Frames last whole ticks of `time_base`. `traits` are those of decoded frames' source.

    With 0 `threads`, the encoder takes every core.
    """

    codec: Codec
    rate: Fraction
    time_base: Fraction
    sound: SoundForm | None = None
    timecode: str | None = None
    traits: Traits = field(default_factory=Traits)
    threads: int = 0


def encodable(sound: SoundForm) -> SoundForm:
    """The nearest form that every encoder and player takes."""
    channels = sound.channels if sound.channels in LAYOUTS else 2
    return SoundForm(channels, 44_100 if sound.sample_rate == 44_100 else 48_000)


@contextmanager
def open_writer(path: Path, encoding: Encoding) -> Iterator["VideoWriter"]:
    """Write the container that the suffix of `path` names."""
    options = {} if path.suffix.lower() == ".mkv" else {"movflags": "+faststart"}
    try:
        with av.open(str(path), "w", container_options=options) as container:
            writer = VideoWriter(container, encoding)
            yield writer
            writer.finish()
    except av.FFmpegError as error:
        raise FramehoundError(f"cannot write {path.name}: {reason_of(error)}") from error


class VideoWriter:
    """Takes frames one by one, and asks for exactly the sound that plays during each."""

    def __init__(self, container: OutputContainer, encoding: Encoding) -> None:
        self._container, self._encoding = container, encoding
        self._reformatter = VideoReformatter()
        self._ticks = self._samples = 0
        codec = encoding.codec
        video = container.add_stream(codec.encoder, encoding.rate, dict(codec.options))
        assert isinstance(video, av.VideoStream)
        self._video = video
        self._sound = encoding.sound and self._add_sound(encoding.sound)
        if encoding.timecode:
            container.metadata["timecode"] = encoding.timecode

    def add(self, picture: VideoFrame | Pixels, ticks: int, sound: Callable[[int], Floats]) -> None:
        """Show `picture` for `ticks`. A decoded frame keeps its coding: rotation, fields, HDR."""
        frame = self._as_stored(picture) if isinstance(picture, VideoFrame) else picture
        if isinstance(frame, np.ndarray):
            frame = self._from_rgb(frame)
        frame.pts, frame.duration = self._ticks, ticks
        frame.time_base, frame.pict_type = self._encoding.time_base, PictureType.NONE
        self._container.mux(self._video.encode(frame))
        self._ticks += ticks
        if self._sound:
            seconds = self._ticks * self._encoding.time_base
            due = round(seconds * self._sound.codec_context.sample_rate)
            if due > self._samples:
                self._write_sound(self._sound, sound(due - self._samples))

    def finish(self) -> None:
        self._container.mux(self._video.encode())
        if self._sound:
            self._container.mux(self._sound.encode())

    def _as_stored(self, picture: VideoFrame) -> av.VideoFrame | Pixels:
        decoded = picture.decoded
        if decoded.format.is_rgb or decoded.format.has_palette:
            return picture.rgb()
        codec, traits = self._encoding.codec, self._encoding.traits
        hdr = decoded.color_trc in HDR_TRANSFERS
        frame = self._converted(decoded, codec.hdr_pixel_format if hdr else codec.pixel_format)
        if not self._ticks:
            self._describe(frame)
            self._video.codec_context.sample_aspect_ratio = traits.pixel_aspect
            if matrix := decoded.side_data.get("DISPLAYMATRIX"):
                self._video.set_display_matrix(np.frombuffer(bytes(matrix), np.int32).tolist())
            if decoded.interlaced_frame:
                self._video.codec_context.options["flags"] = "+ildct"
                if traits.bottom_field_first and codec.encoder == "libx264":
                    self._video.codec_context.options["x264-params"] = "bff=1"
        return frame

    def _from_rgb(self, rgb: Pixels) -> av.VideoFrame:
        packed = av.VideoFrame.from_ndarray(np.ascontiguousarray(rgb), "rgb24")
        frame = self._converted(packed, self._encoding.codec.pixel_format, "ITU709")
        frame.colorspace = frame.color_primaries = frame.color_trc = _BT709
        if not self._ticks:
            self._describe(frame)
        return frame

    def _converted(
        self, frame: av.VideoFrame, pixel_format: str, matrix: str | None = None
    ) -> av.VideoFrame:
        """In the size and format of the first frame, whose sides are rounded up to be even."""
        width, height = frame.width + frame.width % 2, frame.height + frame.height % 2
        if self._ticks:
            encoder = self._video.codec_context
            width, height, pixel_format = encoder.width, encoder.height, str(encoder.pix_fmt)
        return self._reformatter.reformat(
            frame,
            width,
            height,
            pixel_format,
            dst_colorspace=matrix,
            dst_color_range="MPEG" if matrix or _is_full_range(frame) else None,
            threads=1,
        )

    def _describe(self, frame: av.VideoFrame) -> None:
        encoder = self._video.codec_context
        encoder.width, encoder.height = frame.width, frame.height
        encoder.pix_fmt, encoder.time_base = frame.format.name, self._encoding.time_base
        encoder.colorspace, encoder.color_range = frame.colorspace, frame.color_range
        encoder.color_primaries, encoder.color_trc = frame.color_primaries, frame.color_trc
        encoder.thread_count, encoder.thread_type = self._encoding.threads, "AUTO"

    def _add_sound(self, form: SoundForm) -> av.AudioStream:
        name = self._encoding.codec.sound_encoder
        options = {"aac_coder": "fast", "b": str(_AAC_BITS_PER_CHANNEL * form.channels)}
        stream = self._container.add_stream(
            name, form.sample_rate, options if name == "aac" else {}, layout=LAYOUTS[form.channels]
        )
        assert isinstance(stream, av.AudioStream)
        return stream

    def _write_sound(self, stream: av.AudioStream, samples: Floats) -> None:
        encoder = stream.codec_context
        frame = av.AudioFrame.from_ndarray(samples, "fltp", encoder.layout.name)
        frame.sample_rate, frame.pts = encoder.sample_rate, self._samples
        frame.time_base = Fraction(1, encoder.sample_rate)
        self._container.mux(stream.encode(frame))
        self._samples += samples.shape[1]


def _is_full_range(frame: av.VideoFrame) -> bool:
    return frame.color_range == 2 or frame.format.name.startswith(("yuvj", "gray"))
