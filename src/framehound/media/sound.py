"""A video's sound, as speech recognition wants it."""

from collections.abc import Iterator

import numpy as np

from framehound.media.soundtrack import sound_blocks
from framehound.media.traits import SoundForm
from framehound.records.arrays import Floats

SAMPLE_RATE = 16_000


def read_sound(path: str) -> Iterator[Floats]:
    """Blocks of mono samples, end to end from the video's first frame. Gaps are silent."""
    position = 0
    for first, (samples,) in sound_blocks(path, SoundForm(1, SAMPLE_RATE)):
        if first > position:
            yield np.zeros(first - position, np.float32)
        yield samples[max(position - first, 0) :]
        position = max(position, first + len(samples))
