"""Lines a decoded frame up with a still, to a fraction of a pixel (Lucas and Kanade's method)."""

import cv2
import numpy as np

from framehound.kernels import kernel
from framehound.matching.placement import to_pixels
from framehound.matching.still import View
from framehound.records.arrays import Doubles, Floats, Pixels

_WINDOW = 7, 7
_FAINT = 4.0  # Local variance that is mostly noise.
_OUTLIER = 0.09  # The squared difference of relief at which a pixel counts half.
_SETTLED = 0.03  # In pixels.
_STEERING_POINTS = 900


def relief(gray: Floats | Pixels) -> Floats:
    """Local contrast, scaled to about 1. Grading and uneven light hardly change it."""
    smooth = cv2.GaussianBlur(gray.astype(np.float32), (5, 5), 0.8)
    detail = smooth - cv2.blur(smooth, _WINDOW)
    return np.asarray(detail / np.sqrt(cv2.blur(detail * detail, _WINDOW) + _FAINT), np.float32)


class Template:
    """A view of the still at one size, to which frames of that size are aligned.

    A warp is a homography that takes the view to the frame, both in shares of their size.
    """

    def __init__(self, view: View, stride: int = 1) -> None:
        height, width = view.gray.shape
        self.size = width, height
        # Centered coordinates, in which the longer side runs from -1 to 1, are well conditioned.
        self._radius = max(self.size) / 2
        centering = np.diag([1 / self._radius, 1 / self._radius, 1])
        centering[:2, 2] = (1 - np.array(self.size)) / (2 * self._radius)
        self._from_shares = centering @ to_pixels(width, height)
        self._to_shares = np.linalg.inv(self._from_shares)
        self._to_pixels = np.linalg.inv(centering)

        picture = relief(view.gray)
        usable = cv2.erode(view.seen.astype(np.uint8), np.ones((5, 5), np.uint8))
        rows, columns = (stride * axis for axis in np.nonzero(usable[::stride, ::stride]))
        x, y = (np.stack([columns, rows]) / self._radius + centering[:2, 2:]).astype(np.float32)
        down, across = np.array(np.gradient(picture))[:, rows, columns] * self._radius
        self._points = np.stack([x, y, picture[rows, columns]], axis=1)
        steep = np.flatnonzero(np.hypot(across, down) > 0.08 * self._radius)
        steep = steep[:: len(steep) // _STEERING_POINTS + 1]
        self._steering = self._points[steep]
        x, y, across, down = x[steep], y[steep], across[steep], down[steep]
        inward = -(across * x + down * y)
        # How each steering point's value changes with each of the warp's parameters.
        self._slopes = np.stack(
            [across * x, across * y, across, down * x, down * y, down, inward * x, inward * y]
        )

    def align(self, frame_relief: Floats, warp: Doubles, steps: int) -> Doubles:
        centered = self._from_shares @ warp @ self._to_shares
        _descend(frame_relief, self._steering, self._slopes, self._to_pixels, centered, steps)
        return np.asarray(self._to_shares @ centered @ self._from_shares)

    def cost(self, frame_relief: Floats, warp: Doubles) -> float:
        """The mean difference, in which no pixel counts for much: from 0 to about 2."""
        matrix = self._to_pixels @ self._from_shares @ warp @ self._to_shares
        return _cost(frame_relief, self._points, matrix)


@kernel
def _cost(frame: Floats, points: Floats, matrix: Doubles) -> float:
    differences = np.empty(len(points), np.float32)
    _differences(frame, points, matrix, differences)
    total, count = 0.0, 0
    for difference in differences:
        if difference == difference:  # Not NaN, so inside the frame.
            total += np.log1p(difference * difference / np.float32(_OUTLIER))
            count += 1
    return total / count if count > len(points) / 2 else 2.0


@kernel
def _descend(
    frame: Floats,
    points: Floats,
    slopes: Floats,
    to_pixels: Doubles,
    warp: Doubles,
    steps: int,
) -> None:
    """Improve `warp` in place by reweighted Gauss-Newton steps on its eight parameters."""
    radius = to_pixels[0, 0]
    differences = np.empty(len(points), np.float32)
    weights, weighted = np.empty_like(differences), np.empty_like(differences)
    system, step = np.empty((8, 9)), np.zeros((3, 3))
    for _ in range(steps):
        _differences(frame, points, _product(to_pixels, warp), differences)
        for point, difference in enumerate(differences):
            inside = difference == difference
            differences[point] = -difference if inside else 0
            weights[point] = 1 / (1 + difference * difference / (2 * _OUTLIER)) if inside else 0
        for i in range(8):
            for point in range(len(points)):
                weighted[point] = weights[point] * slopes[i, point]
            system[i, 8] = _dot(weighted, differences)
            for j in range(i + 1):
                system[i, j] = system[j, i] = _dot(weighted, slopes[j])
        largest = 0.0
        for i, change in enumerate(_solve(system, radius**2)):
            step[i // 3, i % 3] = 1.4 * change  # Reweighting makes plain steps too short.
            largest = max(largest, abs(change))
        moved = _product(warp, step)
        for i in range(9):
            warp[i // 3, i % 3] += moved[i // 3, i % 3]
        if largest * radius < _SETTLED:
            break


@kernel
def _dot(first: Floats, second: Floats) -> np.float32:
    total = np.float32(0)
    for i in range(len(first)):
        total += first[i] * second[i]
    return total


@kernel
def _differences(frame: Floats, points: Floats, matrix: Doubles, out: Floats) -> None:
    """The frame minus the template at each point; NaN outside the frame.

    Cubic, because linear interpolation would blur, and favor frames that need no shift.
    """
    height, width = frame.shape
    for point in range(len(points)):
        x, y = points[point, 0], points[point, 1]
        depth = matrix[2, 0] * x + matrix[2, 1] * y + matrix[2, 2]
        u = (matrix[0, 0] * x + matrix[0, 1] * y + matrix[0, 2]) / depth
        v = (matrix[1, 0] * x + matrix[1, 1] * y + matrix[1, 2]) / depth
        if not (1 <= u < width - 2 and 1 <= v < height - 2):
            out[point] = np.nan
            continue
        column, line = np.uint32(u - 1), np.uint32(v - 1)
        a, b, c, d = _cubic_weights(np.float32(u - 1 - column))
        value = np.float32(0)
        for weight in _cubic_weights(np.float32(v - 1 - line)):
            near = a * frame[line, column] + b * frame[line, column + 1]
            value += weight * (near + c * frame[line, column + 2] + d * frame[line, column + 3])
            line += np.uint32(1)
        out[point] = value - points[point, 2]


@kernel
def _cubic_weights(t: np.float32) -> tuple[np.float32, np.float32, np.float32, np.float32]:
    rest = np.float32(1) - t
    first, last = np.float32(-0.6) * t * rest * rest, np.float32(-0.6) * t * t * rest
    blend = t * t * (np.float32(3) - t - t)
    return first, np.float32(1) - blend - last, blend - first, last


@kernel
def _product(left: Doubles, right: Doubles) -> Doubles:
    result = np.zeros((3, 3))
    for i in range(3):
        for j in range(3):
            for k in range(3):
                result[i, j] += left[i, k] * right[k, j]
    return result


@kernel
def _solve(system: Doubles, damping: float) -> Doubles:
    """Gauss-Jordan elimination. Numba's own solver would import SciPy at every start."""
    for i in range(8):
        system[i, i] += damping * 0.1
    for pivot in range(8):
        for i in range(8):
            factor = system[i, pivot] / system[pivot, pivot] if i != pivot else 0.0
            for j in range(9):
                system[i, j] -= factor * system[pivot, j]
    for i in range(8):
        system[i, 8] /= system[i, i]
    return system[:, 8]
