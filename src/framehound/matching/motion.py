"""Whether a clip moves as its source does, which another take of the same scene does not."""

import numpy as np

from framehound.records.arrays import Floats

_STILLNESS = 0.01**2  # A change of a hundredth of the contrast may be noise.
_CHANCE = 0.8  # One step of a nod looks much like any other.
_UNRELATED = 0.15
_SHAKEN = 4  # A filmed screen changes this many times as much as its source, or more.


class Motion:
    """What changes from one miniature to the next, in a clip and in its source."""

    def __init__(self, clip: Floats, source: Floats) -> None:
        ours, theirs = _changes(clip), _changes(source)
        self._shared = (ours * theirs).mean(axis=1)
        self._energies = np.square([ours, theirs]).mean(axis=2)

    @property
    def agreement(self) -> float:
        """The usual correlation of the two, less chance's. Standing still agrees with nothing."""
        correlations = self._shared / np.sqrt((self._energies + _STILLNESS).prod(axis=0))
        return float(np.median(correlations)) - _CHANCE / len(correlations)

    @property
    def disagrees(self) -> bool:
        """Both move, about as much, and each in its own way."""
        ours, theirs = self._energies.mean(axis=1)
        comparable = theirs > _STILLNESS / 2 and ours < _SHAKEN * theirs
        return bool(comparable and self._shared.mean() < _UNRELATED * np.sqrt(ours * theirs))


def _changes(miniatures: Floats) -> Floats:
    """From each row to the next, apart from brightness and contrast, which any fade changes."""
    centered = miniatures - miniatures.mean(axis=1, keepdims=True)
    scaled: Floats = centered / (centered.std(axis=1, keepdims=True) + 1)
    return scaled[1:] - scaled[:-1]
