"""A figure in standard form, and the two descriptions that shape search keeps of it."""

import numpy as np

from framehound.descriptors.contours import checked_mask, outer_contour, resample_contour
from framehound.descriptors.figure import pieces
from framehound.descriptors.shape_measures import depths
from framehound.records.arrays import Doubles, Floats, Mask

POINTS = 64
RINGS, TURNS = 4, 9

# In standard form, the root mean square distance of the pixels from their center is `_RADIUS`.
_RADIUS = 48
_CRACK = 2.5
_JOINING_GROWTHS = (0, 1.5, 3, 5, 8, 12, 18, 26, 36)
_MARGIN = 40


def outline(mask: Mask) -> Doubles:
    """64 points (x, y) at equal steps around a figure, with mean 0 and mean square radius 1.

    Hairline cracks are closed, and the pieces of a figure such as a logo are grown until they
    join. Half of its elongation is taken out, which forgives a slanted view but not a new shape.
    """
    body = _body(_standard(mask))
    contour = outer_contour(body).astype(np.float64)
    smooth = (np.roll(contour, 1, axis=0) + 2 * contour + np.roll(contour, -1, axis=0)) / 4
    points = resample_contour(smooth @ _half_whitening(_pixels(body)), POINTS)
    points -= points.mean(axis=0)
    scaled: Doubles = points / _spread(points)
    return scaled


def angular_radial_moments(mask: Mask) -> Floats:
    """How the figure's area is spread, holes and separate pieces included, as (4, 9).

    Entry (n, m) is |mean of cos(pi n r) exp(i m angle)| over its pixels: the basis of MPEG-7's
    angular radial transform. Here r reaches 1 at twice the root mean square radius.
    """
    pixels = _pixels(_standard(mask))
    x, y = (pixels @ _half_whitening(pixels)).T
    radii = np.hypot(x, y)
    radii = np.minimum(radii / (2 * np.sqrt(np.mean(radii**2))), 1)
    radial = np.cos(np.pi * np.arange(RINGS)[:, np.newaxis] * radii)
    angular = np.vander(np.exp(1j * np.arctan2(y, x)), TURNS, increasing=True)
    moments: Floats = (np.abs(radial @ angular) / len(radii)).astype(np.float32)
    return moments


def _standard(mask: Mask) -> Mask:
    """The figure at the standard size, with room around it to grow."""
    import cv2

    region = checked_mask(mask)
    left, top, width, height = cv2.boundingRect(region)
    cropped = region[top : top + height, left : left + width]
    scale = _RADIUS / max(_spread(_pixels(cropped > 0)), 0.5)
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    coverage = cv2.resize(cropped.astype(np.float32), size, interpolation=method)
    # A low threshold keeps thin lines whole.
    return np.pad(coverage > 0.3 * coverage.max(), _MARGIN)


def _body(figure: Mask) -> Mask:
    """One solid piece that holds nine tenths of the figure, or as much as can be joined."""
    import cv2

    gaps = cv2.distanceTransform((~figure).astype(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    for growth in _JOINING_GROWTHS:
        grown = gaps <= growth + _CRACK
        shares = np.bincount(pieces(grown)[figure])
        if shares.max() >= 0.9 * shares.sum():
            break
    filled = np.zeros(figure.shape, np.uint8)
    cv2.fillPoly(filled, [outer_contour(grown).astype(np.int32)], (1,))
    # Shrinking back by a little less than the crack's width keeps narrow joints.
    return depths(filled > 0) > _CRACK - 0.5


def _pixels(mask: Mask) -> Doubles:
    """The (x, y) of a mask's pixels, from their center."""
    rows, columns = np.nonzero(mask)
    return np.array([columns - columns.mean(), rows - rows.mean()]).T


def _spread(points: Doubles) -> float:
    return float(np.sqrt(np.square(points).sum() / len(points)))


def _half_whitening(pixels: Doubles) -> Doubles:
    """The linear map that takes a ratio of length to width to its square root."""
    variances, axes = np.linalg.eigh(pixels.T @ pixels / len(pixels) + np.eye(2) / 12)
    mapping: Doubles = axes * variances**-0.25 @ axes.T
    return mapping
