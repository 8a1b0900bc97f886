"""A bank of Gabor filters: how strong a texture is at each scale and orientation."""

from functools import lru_cache

import numpy as np

from framehound.descriptors.color_spaces import to_gray
from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.encodings import Dense
from framehound.descriptors.inputs import checked_mask
from framehound.records.arrays import Floats, Mask, Pixels

# In cycles a pixel, an octave apart.
FREQUENCIES = (0.32, 0.16, 0.08, 0.04)
ORIENTATIONS = 6
# The envelope's deviation in wavelengths, for a bandwidth of one octave.
_WIDTH = 3 / np.pi * np.sqrt(np.log(2) / 2)
_MARGIN = 24


def gabor_moments(picture: Pixels, mask: Mask | None = None) -> Floats:
    """The mean and deviation of each filter's magnitude, in gray levels: 4 x 6 x 2.

    The first axis follows `FREQUENCIES`. Orientation o is for waves that travel at o x 30°, so 0
    answers to vertical stripes (Manjunath and Ma, 1996).
    """
    from scipy import fft

    gray = to_gray(picture).astype(np.float32)
    mask = None if mask is None else checked_mask(mask, gray)
    sizes = [fft.next_fast_len(side + 2 * _MARGIN) for side in gray.shape]
    padding = [
        (_MARGIN, size - side - _MARGIN) for size, side in zip(sizes, gray.shape, strict=True)
    ]
    spectrum = fft.fft2(np.pad(gray - gray.mean(), padding, mode="symmetric"))
    moments = []
    for transfer in _bank(*sizes):
        response = fft.ifft2(spectrum * transfer, overwrite_x=True)[_MARGIN:, _MARGIN:]
        magnitude = np.abs(response[: gray.shape[0], : gray.shape[1]])
        magnitude = magnitude if mask is None else magnitude[mask]
        moments.append((magnitude.mean(), magnitude.std()) if magnitude.size else (0, 0))
    return np.array(moments, np.float32).reshape(len(FREQUENCIES), ORIENTATIONS, 2)


def dominant_wave(picture: Pixels, mask: Mask | None = None) -> tuple[float, float]:
    """The wavelength in pixels, and the orientation in degrees, of the strongest filter."""
    scale, orientation = divmod(int(gabor_moments(picture, mask)[..., 0].argmax()), ORIENTATIONS)
    return 1 / FREQUENCIES[scale], orientation * 180 / ORIENTATIONS


@lru_cache(maxsize=2)
def _bank(height: int, width: int) -> list[Floats]:
    """Each filter's Fourier transform: a Gaussian around its wave, and 0 for a constant."""
    down, across = np.fft.fftfreq(height), np.fft.fftfreq(width)
    bank = []
    for frequency in FREQUENCIES:
        for angle in np.arange(ORIENTATIONS) * np.pi / ORIENTATIONS:
            gaps = down - frequency * np.sin(angle), across - frequency * np.cos(angle)
            bells = (np.exp(-2 * (np.pi * _WIDTH / frequency * gap) ** 2) for gap in gaps)
            bank.append(np.outer(*bells).astype(np.float32))
            bank[-1][0, 0] = 0
    return bank


GABOR = Descriptor(
    name="gabor",
    version=1,
    family="texture",
    summary="Mean and deviation of Gabor filters at four scales and six orientations",
    # Logarithms weigh each moment by its own size.
    describe=lambda rgb: np.log(gabor_moments(rgb).ravel() + 0.1),
    encoding=Dense("<f2"),
    distance="l1",
    longest=192,
)
