"""The 64 lowest cosine frequencies of small gray patches. Their signs make a compact code."""

import numpy as np

from framehound.records.arrays import Floats


class Spectrum:
    """The transform for patches of one shape, lowest frequency first, without the mean."""

    def __init__(self, height: int, width: int) -> None:
        frequencies = sorted(np.ndindex(height, width), key=lambda pair: np.hypot(*pair))[1:65]
        down, across = (
            np.cos(np.pi * np.outer(np.arange(side), (np.arange(side) + 0.5) / side))
            for side in (height, width)
        )
        # In real pictures high frequencies are fainter, and level and upright ones stronger.
        waves = [
            np.outer(down[v], across[u]) * np.hypot(v, u) ** 1.5 * (1 if v and u else 0.6)
            for v, u in frequencies
        ]
        self._basis = np.reshape(waves, (64, -1)).T.astype(np.float32, order="C")
        self._mirror_signs = np.array([(-1) ** u for _, u in frequencies], np.float32)

    def of(self, patches: Floats) -> Floats:
        return patches.reshape(-1, len(self._basis)) @ self._basis

    def mirrored(self, spectra: Floats) -> Floats:
        """Mirroring a patch flips the signs of its odd horizontal frequencies."""
        return spectra * self._mirror_signs
