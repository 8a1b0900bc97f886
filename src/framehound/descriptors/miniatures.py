"""A 16 x 9 gray copy of every frame: enough to follow footage frame by frame without decoding."""

import zlib

import numpy as np

from framehound.descriptors.spectra import Spectrum
from framehound.kernels import kernel
from framehound.records.arrays import Floats, Pixels

MINIATURE_SHAPE = (9, 16)
_SIDE = 4  # Grid cells across one miniature cell.
_SPECTRUM = Spectrum(*MINIATURE_SHAPE)


@kernel
def miniaturize(luma: Pixels, miniature: Pixels) -> None:
    """Fill `miniature` with the means of a grid's luma."""
    for row in range(MINIATURE_SHAPE[0]):
        for column in range(MINIATURE_SHAPE[1]):
            total = _SIDE**2 // 2
            for y in range(_SIDE):
                for x in range(_SIDE):
                    total += luma[_SIDE * row + y, _SIDE * column + x]
            miniature[row, column] = total // _SIDE**2


def miniature_spectra(miniatures: Pixels | Floats) -> Floats:
    """The frequencies whose signs are a frame's code as a whole."""
    return _SPECTRUM.of(miniatures.astype(np.float32))


def encode_miniatures(miniatures: Pixels) -> bytes:
    """Without loss, as deflated differences from frame to frame."""
    differences = np.diff(miniatures, axis=0, prepend=np.zeros_like(miniatures[:1]))
    compressor = zlib.compressobj(strategy=zlib.Z_RLE)
    return compressor.compress(differences.tobytes()) + compressor.flush()


def decode_miniatures(encoded: bytes) -> Pixels:
    differences = np.frombuffer(zlib.decompress(encoded), np.uint8).reshape(-1, *MINIATURE_SHAPE)
    return np.cumsum(differences, axis=0, dtype=np.uint8)
