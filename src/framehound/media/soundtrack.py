"""A video's sound from any moment on, to the sample."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import chain

import av
import numpy as np
from av.audio import AudioFrame, AudioStream
from av.container import InputContainer
from av.stream import Discard

from framehound.media.containers import open_container
from framehound.media.traits import SoundForm, main_sound_stream
from framehound.media.video_metadata import first_frame_time
from framehound.records.arrays import Floats
from framehound.records.timeline import Timeline

LAYOUTS = {1: "mono", 2: "stereo", 6: "5.1", 8: "7.1"}

# A smaller step in the timestamps is their rounding, and the sound goes on without a break.
_JITTER_SECONDS = 0.03
# A longer one, or one backward by over a second, is a clock that started again.
_LONGEST_GAP_SECONDS = 3600
_ROLL_SECONDS = 3  # Decoding this much costs about as much as a seek.
# Decoders need some sound before they are right, and seeks can land late.
_SEEK_MARGINS = (0.5, 4, 32)

Block = tuple[int, Floats]  # The number of its first sample, and (channels, samples).


class Soundtrack:
    """Samples in the given form. Sample 0 plays with the first frame; where none exist, silence."""

    def __init__(self, path: str, timeline: Timeline, form: SoundForm) -> None:
        self._path, self._timeline, self.form = path, timeline, form
        self._resources = ExitStack()
        self._blocks: Iterator[Block] | None = None
        self._block: Block | None = None
        self._position = 0

    def close(self) -> None:
        self._blocks = None
        self._resources.close()

    def move_to(self, seconds: float) -> None:
        target = round(seconds * self.form.sample_rate)
        ahead = (target - self._position) / self.form.sample_rate
        # Timestamps that needed repair cannot be sought by.
        can_seek = self._timeline.origin is not None
        at_hand = self._position if self._block is None else min(self._position, self._block[0])
        if target < at_hand or (ahead > _ROLL_SECONDS and can_seek):
            self.close()
        self._position = target

    def read(self, count: int) -> Floats:
        """The next `count` samples, shaped (channels, count)."""
        if self._blocks is None:
            self._blocks = self._blocks_from(self._position / self.form.sample_rate)
            self._block = next(self._blocks, None)
        start, end = self._position, self._position + count
        samples = np.zeros((self.form.channels, count), np.float32)
        while self._block is not None:
            first, block = self._block
            low, high = max(first, start), min(first + block.shape[1], end)
            if low < high:
                samples[:, low - start : high - start] = block[:, low - first : high - first]
            if first + block.shape[1] >= end:
                break
            self._block = next(self._blocks, None)
        self._position = end
        return samples

    def _blocks_from(self, seconds: float) -> Iterator[Block]:
        origin = self._timeline.origin
        if origin is None:
            return self._resources.enter_context(closing(sound_blocks(self._path, self.form)))
        zero = float(origin * self._timeline.time_base)
        for margin in [*(margin for margin in _SEEK_MARGINS if margin < seconds), None]:
            self._resources.close()
            container = self._resources.enter_context(open_container(self._path))
            if (stream := main_sound_stream(container)) is None:
                break
            frames = _frames(container, stream, None if margin is None else zero + seconds - margin)
            first = next(frames, None)
            in_time = first and first.time is not None and first.time <= zero + seconds - 0.1
            if first and (in_time or margin is None):
                return _placed(chain([first], frames), zero, self.form)
        return iter(())


def sound_blocks(path: str, form: SoundForm) -> Generator[Block, None, None]:
    """All of a video's sound. The numbers are negative before the first frame, and jump at gaps."""
    with open_container(path) as container:
        if stream := main_sound_stream(container):
            zero = first_frame_time(path)
            yield from _placed(_frames(container, stream, None), zero, form)


def _frames(
    container: InputContainer, stream: AudioStream, seconds: float | None
) -> Iterator[AudioFrame]:
    """What decodes. A damaged packet is passed over, and a damaged container ends the sound."""
    for other in container.streams:
        if other.index != stream.index:
            other.discard = Discard.all
    with suppress(av.FFmpegError):
        if seconds is not None and stream.time_base:
            container.seek(int(seconds / float(stream.time_base)), stream=stream)
        for packet in container.demux(stream):
            with suppress(av.FFmpegError):
                yield from stream.decode(packet)


def _placed(frames: Iterator[AudioFrame], zero: float, form: SoundForm) -> Iterator[Block]:
    resamplers: dict[tuple[str, str, int], av.AudioResampler] = {}
    position: int | None = None
    for frame in frames:
        if frame.time is not None:
            stamped = round((frame.time - zero) * form.sample_rate)
            jump = 0 if position is None else (stamped - position) / form.sample_rate
            if not -1 < jump < _LONGEST_GAP_SECONDS:
                zero += jump
            elif position is None or abs(jump) > _JITTER_SECONDS:
                position = stamped
        coding = (frame.format.name, frame.layout.name, frame.sample_rate)  # Broadcasts change it.
        if coding not in resamplers:
            resamplers[coding] = av.AudioResampler("fltp", LAYOUTS[form.channels], form.sample_rate)
        frame.pts, position = None, position or 0
        for converted in resamplers[coding].resample(frame):
            yield position, np.asarray(converted.to_ndarray(), np.float32)
            position += converted.samples
