"""Blobs and saddles at every scale: the extrema of the determinant of the Hessian."""

import numpy as np

from framehound.kernels import kernel
from framehound.records.arrays import Floats

# Each octave holds three searched levels, and one more below and above them.
_LEVELS_PER_OCTAVE = 3
_SIGMAS = 1.6 * 2 ** (np.arange(-1, _LEVELS_PER_OCTAVE + 1) / _LEVELS_PER_OCTAVE)
_INPUT_SIGMA = 0.5
_BLUR_STEPS = np.sqrt(np.diff(_SIGMAS**2, prepend=_INPUT_SIGMA**2))
_SMALLEST_OCTAVE = 10
_FAINTEST = 0.02  # About a blob that stands out by half a gray level.


def find_blobs(gray: Floats) -> tuple[Floats, Floats]:
    """The blobs of a picture, and its pyramid.

    A blob is a row of x, y, sigma and strength, in pixels from the top left pixel's center.
    `pyramid[octave]` holds the picture, halved `octave` times, in its top left corner.
    """
    octaves = max(1, int(np.log2(min(gray.shape) / _SMALLEST_OCTAVE)) + 1)
    pyramid = np.empty((octaves, *gray.shape), np.float32)
    blobs = np.empty((gray.size // 8 + 1, 4), np.float32)
    return blobs[: _search_octaves(gray, pyramid, blobs)], pyramid


@kernel
def sample_patches(pyramid: Floats, blobs: Floats, offsets: Floats, patches: Floats) -> None:
    """Fill `patches` with the pixels at `offsets` times sigma, across and down, from each blob."""
    for blob in range(len(blobs)):
        x, y, sigma = blobs[blob, 0], blobs[blob, 1], blobs[blob, 2]
        octave = min(max(int(np.log2(sigma / _SIGMAS[1])), 0), len(pyramid) - 1)
        level, unit = pyramid[octave], np.float32(1 / (1 << octave))
        last_row = ((pyramid.shape[1] - 1) >> octave) - np.float32(0.001)
        last_column = ((pyramid.shape[2] - 1) >> octave) - np.float32(0.001)
        for row in range(len(offsets)):
            v = min(max((y + offsets[row] * sigma) * unit, 0), last_row)
            above, below, down = level[int(v)], level[int(v) + 1], v - int(v)
            for column in range(len(offsets)):
                u = min(max((x + offsets[column] * sigma) * unit, 0), last_column)
                left = int(u)
                near = above[left] + (below[left] - above[left]) * down
                far = above[left + 1] + (below[left + 1] - above[left + 1]) * down
                patches[blob, row, column] = near + (far - near) * (u - left)


@kernel
def _search_octaves(gray: Floats, pyramid: Floats, blobs: Floats) -> int:
    count = 0
    _blur(gray, _BLUR_STEPS[0], pyramid[0])
    height, width = gray.shape
    for octave in range(len(pyramid)):
        levels = np.empty((len(_SIGMAS), height, width), np.float32)
        responses = np.zeros((len(_SIGMAS), height, width), np.float32)
        for y in range(height):
            for x in range(width):
                levels[0, y, x] = pyramid[octave, y, x]
        for level in range(len(_SIGMAS)):
            if level:
                _blur(levels[level - 1], _BLUR_STEPS[level], levels[level])
            _hessian(levels[level], np.float32(_SIGMAS[level] ** 4), responses[level])
        count = _collect_peaks(responses, 1 << octave, blobs, count)
        height, width = (height + 1) // 2, (width + 1) // 2
        if octave + 1 < len(pyramid):
            for y in range(height):
                for x in range(width):
                    pyramid[octave + 1, y, x] = levels[_LEVELS_PER_OCTAVE, 2 * y, 2 * x]
    return count


@kernel
def _blur(source: Floats, sigma: float, out: Floats) -> None:
    height, width = source.shape
    radius = int(2.5 * sigma + 1)
    taps = np.empty(2 * radius + 1, np.float32)
    total = 0.0
    for tap in range(len(taps)):
        taps[tap] = np.exp(-0.5 * ((tap - radius) / sigma) ** 2)
        total += taps[tap]
    padded = np.empty(width + 2 * radius, np.float32)
    middle = padded[radius:]
    for y in range(height):
        padded[:] = 0
        for tap in range(len(taps)):
            row, weight = source[min(max(y + tap - radius, 0), height - 1)], taps[tap]
            for x in range(width):
                middle[x] += weight * row[x]
        for x in range(radius):
            padded[x], middle[width + x] = middle[0], middle[width - 1]
        target = out[y]
        target[:] = 0
        for tap in range(len(taps)):
            shifted, weight = padded[tap:], np.float32(taps[tap] / total**2)
            for x in range(width):
                target[x] += weight * shifted[x]


@kernel
def _hessian(level: Floats, gain: np.float32, out: Floats) -> None:
    for y in range(1, len(level) - 1):
        above, row, below, target = level[y - 1], level[y], level[y + 1], out[y]
        for x in range(len(row) - 2):
            xx = row[x] + row[x + 2] - row[x + 1] - row[x + 1]
            yy = above[x + 1] + below[x + 1] - row[x + 1] - row[x + 1]
            xy = (above[x] + below[x + 2] - above[x + 2] - below[x]) * np.float32(0.25)
            target[x + 1] = abs(xx * yy - xy * xy) * gain


@kernel
def _collect_peaks(responses: Floats, unit: int, blobs: Floats, count: int) -> int:
    _, height, width = responses.shape
    flags = np.zeros(width, np.bool_)
    for level in range(1, _LEVELS_PER_OCTAVE + 1):
        finer, here, coarser = responses[level - 1], responses[level], responses[level + 1]
        for y in range(2, height - 2):
            above, row, below = here[y - 1], here[y], here[y + 1]
            for x in range(width - 4):  # A first test without branches, which vectorizes.
                rival = max(max(row[x + 1], row[x + 3]), max(above[x + 2], below[x + 2]))
                flags[x + 2] = row[x + 2] > max(rival, np.float32(_FAINTEST))
            for x in range(2, width - 2):
                if not flags[x] or count == len(blobs):
                    continue
                peak, less, more = row[x], finer[y, x], coarser[y, x]
                corner = max(max(above[x - 1], above[x + 1]), max(below[x - 1], below[x + 1]))
                if peak > max(corner, max(less, more)):
                    scale = _vertex(less, peak, more) / _LEVELS_PER_OCTAVE
                    blobs[count, 0] = (x + _vertex(row[x - 1], peak, row[x + 1])) * unit
                    blobs[count, 1] = (y + _vertex(above[x], peak, below[x])) * unit
                    blobs[count, 2] = _SIGMAS[level] * 2**scale * unit
                    blobs[count, 3] = peak
                    count += 1
    return count


@kernel
def _vertex(before: float, peak: float, after: float) -> float:
    """Where the parabola through three evenly spaced values is highest, from the middle one."""
    return 0.5 * (after - before) / (2 * peak - before - after)
