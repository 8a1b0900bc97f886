"""A run of query frames, small and gray, that is to be followed through its sources."""

from dataclasses import dataclass

import cv2
import numpy as np

from framehound.descriptors.miniatures import MINIATURE_SHAPE
from framehound.matching.placement import Placement, corners, to_pixels
from framehound.records.arrays import Doubles, Floats, Pixels

_ROWS, _COLUMNS = MINIATURE_SHAPE
_MOST_SAMPLES = 10  # Across one miniature cell.
_CUT = 2.5  # How many times its neighbors' a change must be to count as a cut.


@dataclass(frozen=True)
class Clip:
    """Frames and their times. Frame numbers count from the first of `grays`."""

    grays: Pixels
    times: Doubles

    def __len__(self) -> int:
        return len(self.grays)

    def miniatures(self, placement: Placement, frames: range) -> Floats:
        """The frames as the miniatures of a source placed so, one flat row each."""
        _, height, width = self.grays.shape
        across = np.ptp(corners(placement)[:, 0]) * width
        samples = int(np.clip(round(across / _COLUMNS), 1, _MOST_SAMPLES))
        size = samples * _COLUMNS, samples * _ROWS
        matrix = to_pixels(width, height) @ placement @ np.linalg.inv(to_pixels(*size))
        flags = cv2.WARP_INVERSE_MAP | (cv2.INTER_CUBIC if samples == 1 else cv2.INTER_LINEAR)
        rows = np.empty((len(frames), _ROWS, _COLUMNS), np.float32)
        for row, gray in zip(rows, self.grays[frames.start : frames.stop], strict=True):
            warped = cv2.warpPerspective(gray, matrix, size, None, flags, cv2.BORDER_REPLICATE)
            cv2.resize(warped.astype(np.float32), (_COLUMNS, _ROWS), row, 0, 0, cv2.INTER_AREA)
        return rows.reshape(len(frames), -1)

    def shots(self) -> list[range]:
        """Runs between sudden changes. They only guide the search, so a needless cut is cheap."""
        steps = np.abs(np.diff(self.miniatures(np.eye(3), range(len(self))), axis=0)).mean(axis=1)
        padded = np.pad(steps, 2)
        nearby = np.max([padded[shift : shift + len(steps)] for shift in (0, 1, 3, 4)], axis=0)
        edges = [0, *(np.flatnonzero(steps > _CUT * nearby + 1) + 1).tolist(), len(self)]
        return list(map(range, edges, edges[1:]))
