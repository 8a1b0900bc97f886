"""A video's sound, as speech recognition wants it."""

from collections.abc import Iterator
from contextlib import suppress

import av
import numpy as np
from av.audio import AudioFrame, AudioStream
from av.container import InputContainer

from framehound.media.containers import open_container
from framehound.media.video_metadata import first_frame_time
from framehound.records.arrays import Floats

SAMPLE_RATE = 16_000

# A jump in the timestamps between these many seconds is a gap. A longer one is a broken clock.
_SHORTEST_GAP, _LONGEST_GAP = 0.1, 3600.0


def read_sound(path: str) -> Iterator[Floats]:
    """Blocks of mono samples, end to end from the video's first frame. Gaps are silent."""
    with open_container(path) as container:
        stream = container.streams.best("audio")
        if not isinstance(stream, AudioStream) or not stream.codec_context:
            return
        clock = first_frame_time(path)
        for time, samples in _timed_samples(container, stream):
            ahead = 0.0 if time is None else time - clock
            if abs(ahead) > _LONGEST_GAP:
                clock += ahead
            elif ahead > _SHORTEST_GAP:
                yield np.zeros(round(ahead * SAMPLE_RATE), np.float32)
                clock += ahead
            elif ahead < -_SHORTEST_GAP:
                samples = samples[round(-ahead * SAMPLE_RATE) :]
            yield samples
            clock += len(samples) / SAMPLE_RATE


def _timed_samples(
    container: InputContainer, stream: AudioStream
) -> Iterator[tuple[float | None, Floats]]:
    resamplers: dict[tuple[str, str, int], av.AudioResampler] = {}
    for frame in _frames(container, stream):
        form = (frame.format.name, frame.layout.name, frame.sample_rate)  # Broadcasts change it.
        if form not in resamplers:
            resamplers[form] = av.AudioResampler("flt", "mono", SAMPLE_RATE)
        time, frame.pts = frame.time, None
        for mono in resamplers[form].resample(frame):
            yield time, np.asarray(mono.to_ndarray()[0], np.float32)
            time = None


def _frames(container: InputContainer, stream: AudioStream) -> Iterator[AudioFrame]:
    """What decodes. A damaged packet is passed over, and a damaged container ends the sound."""
    with suppress(av.FFmpegError):
        for packet in container.demux(stream):
            with suppress(av.FFmpegError):
                yield from stream.decode(packet)
