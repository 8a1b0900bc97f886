"""Checks on the pictures and masks that the public functions are given."""

import numpy as np

from framehound.records.arrays import Mask, Pixels
from framehound.records.errors import UsageError

_KINDS = {(): "gray", (3,): "RGB", (4,): "RGBA"}


def checked_picture(picture: Pixels, kinds: tuple[str, ...] = ("RGB",)) -> Pixels:
    """A picture of one of `kinds`, as an array of bytes. Floats from 0 to 1 would pass as black."""
    array = np.asarray(picture)
    kind = _KINDS.get(array.shape[2:]) if array.ndim >= 2 and array.size else None
    if kind not in kinds or array.dtype != np.uint8:
        raise UsageError(
            f"expected {' or '.join(kinds)} pixels as uint8, from 0 to 255, "
            f"not {array.dtype} of shape {array.shape}"
        )
    return array


def checked_mask(mask: Mask, picture: np.typing.NDArray[np.generic]) -> Mask:
    """True wherever `mask` is not 0. As they are, OpenCV's 0 and 255 would number rows."""
    array = np.asarray(mask, bool)
    if array.shape != picture.shape[:2]:
        raise UsageError(f"the mask must have the shape {picture.shape[:2]}, not {array.shape}")
    return array
