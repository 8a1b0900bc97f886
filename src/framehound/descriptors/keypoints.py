"""Keypoints that survive cropping, scaling, mirroring and grading, in 11 bytes each.

A keypoint is a blob, and its code holds the signs of the 64 lowest cosine frequencies of the
patch around it. Pictures that get passed around stay upright, so patches are not rotated, which
makes short codes distinctive. Brightness and contrast change no sign.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from framehound.descriptors.blobs import find_blobs, sample_patches
from framehound.descriptors.spectra import Spectrum
from framehound.kernels import kernel
from framehound.pixels.bars import content_box
from framehound.pixels.frame import Frame
from framehound.records.arrays import Floats, Pixels

STORED = np.dtype([("code", "<u8"), ("x", "u1"), ("y", "u1"), ("size", "u1")])
ANCHOR_PIXELS = 128 * 72
SIZE_STEPS_PER_OCTAVE = 32

_PATCH_RADIUS = 4.0  # In sigmas.
_PATCH_SIDE = 12
_CELLS = 4  # Keypoints are spread over this many cells across and down.

_OFFSETS = np.linspace(-_PATCH_RADIUS, _PATCH_RADIUS, 2 * _PATCH_SIDE + 1, dtype=np.float32)[
    1::2
].copy()
_SPECTRUM = Spectrum(_PATCH_SIDE, _PATCH_SIDE)


@dataclass(frozen=True)
class Keypoints:
    """Keypoints with their frequencies' strengths, which say how far to trust each bit.

    `points` has rows of x, y and sigma, in pixels from the picture's top left corner.
    """

    points: Floats
    spectra: Floats
    width: int
    height: int

    @classmethod
    def from_bytes(cls, stored: bytes, width: int, height: int) -> "Keypoints":
        """Stored keypoints have only signs, of which the low frequencies' are trusted most."""
        rows = np.frombuffer(stored, STORED)
        bits = np.unpackbits(rows["code"].astype(">u8").view(np.uint8)).reshape(-1, 64)
        spectra = (bits - np.float32(0.5)) * np.arange(64, 0, -1, dtype=np.float32)
        return cls(stored_points(rows, width, height), spectra, width, height)

    def mirrored(self) -> "Keypoints":
        points = self.points * np.array([-1, 1, 1], np.float32) + np.array(
            [self.width, 0, 0], np.float32
        )
        return Keypoints(points, _SPECTRUM.mirrored(self.spectra), self.width, self.height)

    def to_bytes(self) -> bytes:
        stored = np.empty(len(self.points), STORED)
        stored["code"] = np.packbits(self.spectra > 0, axis=1).view(">u8").ravel()
        stored["x"] = self.points[:, 0] * (256 / self.width)
        stored["y"] = self.points[:, 1] * (256 / self.height)
        stored["size"] = np.rint(np.log2(self.points[:, 2]) * SIZE_STEPS_PER_OCTAVE)
        return stored.tobytes()


def find_keypoints(gray: Pixels, limit: int) -> Keypoints:
    """The strongest `limit` keypoints of a gray picture, spread over all of it."""
    height, width = gray.shape
    blobs, pyramid = find_blobs(gray.astype(np.float32))
    blobs = blobs[_spread(blobs, gray)[:limit]]
    patches = np.empty((len(blobs), _PATCH_SIDE, _PATCH_SIDE), np.float32)
    sample_patches(pyramid, blobs, _OFFSETS, patches)
    spectra = _SPECTRUM.of(patches)
    return Keypoints(blobs[:, :3] + np.array([0.5, 0.5, 0], np.float32), spectra, width, height)


def anchor_keypoints(frame: Frame, limit: int) -> bytes:
    """A frame's keypoints as the library keeps them."""
    return find_keypoints(frame.luma(*anchor_size(frame.width, frame.height)), limit).to_bytes()


def anchor_size(width: float, height: float, pixels: float = ANCHOR_PIXELS) -> tuple[int, int]:
    """The size of that shape with about `pixels` pixels."""
    scale = (pixels / (width * height)) ** 0.5
    return max(8, round(width * scale)), max(8, round(height * scale))


def stored_points(stored: NDArray[np.void], width: int, height: int) -> Floats:
    """The x, y and sigma of stored keypoints, in an anchor of the given size."""
    x, y = (stored["x"] + 0.5) * (width / 256), (stored["y"] + 0.5) * (height / 256)
    return np.stack([x, y, 2 ** (stored["size"] / SIZE_STEPS_PER_OCTAVE)], axis=1, dtype=np.float32)


def _spread(blobs: Floats, gray: Pixels) -> NDArray[np.intp]:
    """An order by strength in which crowded cells wait, so a caption cannot take every place."""
    merits = np.sqrt(blobs[:, 3]) * blobs[:, 2]
    order = (-merits).argsort(kind="stable")
    usable = _discount(merits, order, blobs, *gray.shape, *content_box(gray))
    return (-merits).argsort(kind="stable")[:usable]


@kernel
def _discount(
    merits: Floats, order: NDArray[np.intp], blobs: Floats, height: int, width: int, *box: int
) -> int:
    """Divide each merit by its rank in its cell, and count the blobs that keep any."""
    left, top, right, bottom = box
    taken, usable = np.zeros((_CELLS, _CELLS), np.float32), 0
    for blob in order:
        x, y, sigma = blobs[blob, 0], blobs[blob, 1], blobs[blob, 2]
        margin = min(min(x - left, right - 1 - x), min(y - top, bottom - 1 - y))
        # At the very edge, blobs come from a bar, a slide's mount or a scan's border: all alike.
        if margin <= 1.5 * sigma + 0.015 * min(width, height):
            merits[blob] = 0
            continue
        cell = int(y * _CELLS / height), int(x * _CELLS / width)
        taken[cell] += 1
        merits[blob] /= taken[cell]
        usable += 1
    return usable
