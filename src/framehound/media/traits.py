"""What a video's header says that an editor, or a faithful copy, needs to know."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from av.audio import AudioStream
from av.container import InputContainer
from av.video import VideoStream

from framehound.media.containers import main_video_stream, open_container
from framehound.media.signatures import may_be_animation, read_head

HDR_TRANSFERS = (16, 18)  # The code points of PQ and HLG.
_TOP_FIRST, _BOTTOM_FIRST = (2, 4), (3, 5)  # FFmpeg's field orders.


class SoundForm(NamedTuple):
    channels: int
    sample_rate: int


STEREO = SoundForm(2, 48_000)


@dataclass(frozen=True)
class Traits:
    """`reel` is the name that a camera or a tape gave the recording."""

    sound: SoundForm | None = None
    reel: str | None = None
    pixel_aspect: Fraction = Fraction(1)
    bottom_field_first: bool = False
    hdr: bool = False


def read_traits(path: str) -> Traits:
    if may_be_animation(read_head(path)):
        return Traits()
    with open_container(path) as container:
        video = main_video_stream(container, path)
        aspect = video.sample_aspect_ratio
        sound = main_sound_stream(container)
        reels = (part.metadata.get("reel_name") for part in (container, *container.streams))
        return Traits(
            None if sound is None else _form_of(sound),
            next(filter(None, reels), None),
            Fraction(aspect.numerator, aspect.denominator) if aspect else Fraction(1),
            is_bottom_field_first(video),
            video.codec_context.color_trc in HDR_TRANSFERS,
        )


def is_bottom_field_first(stream: VideoStream) -> bool:
    """Which field of an interlaced frame is the earlier. DV need not say: it is the bottom."""
    codec = stream.codec_context
    unsaid = codec.field_order not in _TOP_FIRST and codec.name == "dvvideo"
    return codec.field_order in _BOTTOM_FIRST or unsaid


def main_sound_stream(container: InputContainer) -> AudioStream | None:
    """The track that a player plays, if it can be decoded."""
    stream = container.streams.best("audio")
    if isinstance(stream, AudioStream) and stream.codec_context and _form_of(stream).sample_rate:
        return stream
    return None


def _form_of(stream: AudioStream) -> SoundForm:
    return SoundForm(stream.codec_context.channels, stream.codec_context.sample_rate)
