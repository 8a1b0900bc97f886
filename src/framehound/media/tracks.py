"""Decode a video track from its start or from a key frame, through damage if need be."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple, Protocol

import av
from av.stream import Discard
from av.video.frame import PictureType

from framehound.media.containers import main_video_stream, open_container
from framehound.media.frames import Presenter, VideoFrame
from framehound.media.signatures import may_be_animation, read_head
from framehound.media.truncation import is_cut_short
from framehound.records.timeline import Landmark

# These have no index, and their timestamps may start again midway: seek in them by bytes.
_STREAMED_FORMATS = {"mpeg", "mpegts"}
# In these, no frame ever depends on one that is marked as not a reference.
_SKIPPABLE_CODECS = {"h264", "mpeg2video"}
_PACKETS_TO_SEARCH = 20_000


class Clock(NamedTuple):
    """What a track's header says about time. Any of it may be wrong."""

    time_base: Fraction
    rate: Fraction | None = None
    start_timecode: str | None = None


class Track(Protocol):
    """The frames of a video or an animation."""

    clock: Clock
    damage: str | None  # What went wrong so far.

    def decode(self, start: Landmark | None) -> Iterator[tuple[av.VideoFrame, Landmark | None]]:
        """Yield frames from `start` on, key frames with their landmarks; nothing if it is lost."""

    def skip_before(self, timestamp: int | None) -> None:
        """Let `decode` leave out earlier frames from now on, where that saves work."""

    def present(self, frame: av.VideoFrame) -> VideoFrame: ...

    def check_ending(self) -> None:
        """Set `damage` if the file ends before it should."""

    def close(self) -> None: ...


def open_track(path: str, threads: int = 1, draft: bool = False) -> closing[Track]:
    """A `draft` track skips the smoothing of B-frames."""
    if may_be_animation(read_head(path)):
        from framehound.media.animations import AnimationTrack

        return closing(AnimationTrack(path))
    return closing(VideoTrack(path, threads, draft))


class VideoTrack:
    """A `Track` that FFmpeg decodes."""

    def __init__(self, path: str, threads: int = 1, draft: bool = False) -> None:
        self._path, self._threads, self._draft = path, threads, draft
        self._resources = ExitStack()
        self._open()
        self.clock = _clock_of(self._stream)
        self.damage: str | None = None
        self._wanted_from: int | None = None

    def _open(self) -> None:
        self.close()
        with ExitStack() as resources:
            self._container = resources.enter_context(open_container(self._path))
            self._stream = main_video_stream(self._container, self._path)
            self._resources = resources.pop_all()
        for stream in self._container.streams:
            if stream.index != self._stream.index:
                stream.discard = Discard.all
        self._codec = self._stream.codec_context
        self._codec.thread_count = self._threads
        self._codec.thread_type = "AUTO"
        if self._draft and self._codec.name == "h264":
            self._codec.options = {**self._codec.options, "skip_loop_filter": "bidir"}
        self._presenter = Presenter(self._stream)
        self._streamed = self._container.format.name in _STREAMED_FORMATS
        self._untouched = True

    def close(self) -> None:
        self._resources.close()

    def present(self, frame: av.VideoFrame) -> VideoFrame:
        return self._presenter.present(frame)

    def skip_before(self, timestamp: int | None) -> None:
        if self._codec.name in _SKIPPABLE_CODECS:
            self._wanted_from = timestamp

    def decode(self, start: Landmark | None) -> Iterator[tuple[av.VideoFrame, Landmark | None]]:
        packets = self._rewind() if start is None else self._packets_from(start)
        key_packets: dict[int | None, Landmark | None] = {}
        for packet in packets:
            if packet.is_keyframe:
                key_packets[packet.pts] = _landmark_of(packet)
            if self._wanted_from is not None:
                early = packet.pts is not None and packet.pts < self._wanted_from
                self._codec.skip_frame = "NONREF" if early else "DEFAULT"
            for frame in self._decode_packet(packet):
                landmark = key_packets.pop(frame.pts, None) if key_packets else None
                if start is not None and landmark != start:
                    continue  # It shows before the key frame, and needs earlier ones.
                start = None
                if frame.is_corrupt:
                    self.damage = self.damage or "some frames are damaged"
                yield frame, landmark if landmark and frame.pict_type == PictureType.I else None

    def _decode_packet(self, packet: "av.Packet[Any]") -> list[av.VideoFrame]:
        try:
            return self._codec.decode(packet)
        except av.FFmpegError:
            self.damage = self.damage or "some frames are damaged"
            return []

    def _packets(self) -> Iterator["av.Packet[Any]"]:
        """The packets from here on, and then an empty one that drains the decoder."""
        self._untouched = False
        try:
            yield from (packet for packet in self._container.demux(self._stream) if packet.size)
        except av.FFmpegError:
            self.damage = "the rest of the file is damaged"
        yield av.Packet()

    def _rewind(self) -> Iterator["av.Packet[Any]"]:
        if not self._untouched:
            self._open()
        return self._packets()

    def _packets_from(self, key: Landmark) -> Iterator["av.Packet[Any]"]:
        """Seeks often land late, so look for the very packet, and back off until it is ahead."""
        second = 2**18 if self._streamed else max(1, round(1 / self.clock.time_base))
        for margin in (0, second, 8 * second, 64 * second):
            offset = max(0, key.position - margin) if self._streamed else key.timestamp - margin
            if self._seek(offset, by_bytes=self._streamed):
                packets = self._packets()
                for packet in packets:
                    if packet.is_keyframe and _landmark_of(packet) == key:
                        return chain([packet], packets)
                    if (packet.pos or 0) > key.position:
                        break
        packets = self._rewind()
        found = next((packet for packet in packets if _landmark_of(packet) == key), None)
        return iter(()) if found is None else chain([found], packets)

    def _seek(self, offset: int, by_bytes: bool) -> bool:
        self._untouched = False
        try:
            self._container.seek(offset, stream=self._stream, unsupported_byte_offset=by_bytes)
        except av.FFmpegError:
            return False
        return True

    def estimate_size(self) -> tuple[int, int]:
        """About how many frames there are, and the pixels in each, by the header."""
        frames = self._stream.frames or int(self._seconds() * (self.clock.rate or 0))
        return frames, self._codec.width * self._codec.height

    def key_frame_near(self, share: float) -> Landmark | None:
        """A key frame at about this share of the way through, found without decoding."""
        ticks = int(share * self._seconds() / self.clock.time_base) + (self._stream.start_time or 0)
        offset = int(share * (self._container.size or 0)) if self._streamed else ticks
        if self._seek(offset, by_bytes=self._streamed):
            for _, packet in zip(range(_PACKETS_TO_SEARCH), self._packets(), strict=False):
                if packet.is_keyframe and not packet.is_discard and _landmark_of(packet):
                    return _landmark_of(packet)
        return None

    def _seconds(self) -> float:
        if self._stream.duration:
            return float(self._stream.duration * self.clock.time_base)
        return (self._container.duration or 0) / av.time_base

    def check_ending(self) -> None:
        if is_cut_short(self._path, self._container.format.name):
            self.damage = "the file is cut short"


def _landmark_of(packet: "av.Packet[Any]") -> Landmark | None:
    timestamp, position = packet.pts, packet.pos
    return None if timestamp is None or position is None else Landmark(timestamp, position)


def _clock_of(stream: av.VideoStream) -> Clock:
    container = stream.container
    tagged = [stream.metadata, container.metadata, *(other.metadata for other in container.streams)]
    timecodes = (tags.get(key) for tags in tagged for key in ("timecode", "TIMECODE"))
    return Clock(
        _fraction(stream.time_base) or Fraction(1, av.time_base),
        _fraction(stream.guessed_rate) or _fraction(stream.average_rate),
        next(filter(None, timecodes), None),
    )


def _fraction(ratio: Any) -> Fraction | None:
    """PyAV 18 gives a Fraction or None; 19 gives a type of its own, which may be 0/0."""
    if ratio is None or ratio.numerator <= 0 or ratio.denominator <= 0:
        return None
    return Fraction(ratio.numerator, ratio.denominator)
