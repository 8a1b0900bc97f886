import numpy as np
import pytest

from framehound.descriptors.histogram import GRID_SHAPE, frame_counts
from framehound.pixels.frame import RgbFrame


@pytest.fixture(scope="session")
def measure():
    """A function from RGB frames to their grids and their color counts."""

    def grids_and_counts(pictures):
        frames = [RgbFrame(np.clip(rgb, 0, 255).astype(np.uint8)) for rgb in pictures]
        grids = np.empty((len(frames), *GRID_SHAPE), np.uint8)
        for frame, grid in zip(frames, grids, strict=True):
            frame.grid(grid)
        return grids, np.stack([frame_counts(frame) for frame in frames])

    return grids_and_counts
