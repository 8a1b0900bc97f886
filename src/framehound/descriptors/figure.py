"""Telling the figure of a picture from its ground."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from framehound.descriptors.color_spaces import to_lab
from framehound.descriptors.inputs import checked_picture
from framehound.descriptors.regions import (
    SURFACE_WEIGHTS,
    reduced,
    region_means,
    segment_regions,
)
from framehound.descriptors.shape_measures import depths
from framehound.pixels.bars import content_box
from framehound.records.arrays import Floats, Integers, Mask, Pixels

Value = TypeVar("Value", bound=np.generic)

# Differences of color in Lab: one that noise does not reach, and one that always marks a figure.
_FAINT, _CLEAR = 4, 20
_NEARLY_ALL = 0.9


def figure_mask(picture: Pixels) -> Mask:
    """Which pixels of an RGB or RGBA picture show its subject. A blank picture has none.

    On transparency, the figure is what is opaque. On a plain ground, light or dark, it is what
    differs from the color of the edges. In a photo it is the regions that keep away from the
    edges and differ most from those that do not.
    """
    picture = checked_picture(picture, ("RGB", "RGBA"))
    if picture.shape[2] == 4:
        opaque = picture[..., 3] > picture[..., 3].max() // 2
        if opaque.mean() < 0.98:  # Rounded corners are no cutout.
            return _without_specks(opaque)
    rgb = picture[..., :3]
    inside = _between_bars(rgb)
    figure = np.zeros(rgb.shape[:2], bool)
    plain = _figure_on_plain_ground(to_lab(rgb[inside]))
    figure[inside] = _figure_in_photo(rgb[inside]) if plain is None else _without_specks(plain)
    return figure


def pieces(mask: Mask) -> Integers:
    """The connected pieces of a mask, numbered from 1. The ground is 0."""
    import cv2

    return cv2.connectedComponents(mask.astype(np.uint8))[1].astype(np.int64)


def _between_bars(rgb: Pixels) -> tuple[slice, slice]:
    """A letterboxed frame's picture. Black on all four sides is a ground and no bar."""
    left, top, right, bottom = content_box(rgb)
    if (left == 0) != (top == 0):
        # A light shape on black that reaches two sides leaves some of its box's edges black.
        lit = _edges(rgb[top:bottom, left:right]).max(axis=1) > _CLEAR
        if lit.mean() > _NEARLY_ALL:
            return slice(top, bottom), slice(left, right)
    return slice(None), slice(None)


def _figure_on_plain_ground(lab: Floats) -> Mask | None:
    contrast = _contrast(lab, _edges(lab))
    strongest = float(contrast.max())
    if strongest < _FAINT:
        return np.zeros(contrast.shape, bool)
    figure = contrast > min(strongest / 2, _CLEAR)
    if _edges(figure).mean() < 1 - _NEARLY_ALL:
        is_framed_photo = _edges(_inset(figure)).mean() > 0.35 and not _is_plain(lab, figure)
        return None if is_framed_photo else figure
    if _is_plain(lab, figure) and _is_plain(lab, ~figure):
        return ~figure if _is_cropped_figure(~figure) else figure
    return None


def _contrast(lab: Floats, sample: Floats) -> Floats:
    """Each color's distance from the median color of `sample`, which has a color in each row."""
    sample = sample[:: len(sample) // 2000 + 1]
    differences = lab - np.quantile(sample, 0.5, axis=0, method="lower")
    distances: Floats = np.sqrt(np.einsum("...i,...i->...", differences, differences))
    return distances


def _is_plain(lab: Floats, part: Mask) -> bool:
    """Whether a part has one color, leaving aside the mixed pixels of its boundary."""
    colors = lab[depths(part) > 2] if part.any() else lab[part]
    return not colors.size or bool(np.mean(_contrast(colors, colors) < _CLEAR / 2) > 0.95)


def _is_cropped_figure(tone: Mask) -> bool:
    """Whether the tone that holds most of the edges is a figure, cropped tightly like an H.

    It then reaches all four sides in one piece, and parts the other tone along them.
    """
    spans = all(side.any() for side in (tone[0], tone[-1], tone[:, 0], tone[:, -1]))
    cut_off = np.count_nonzero(np.unique(_edges(pieces(_without_specks(~tone)))))
    return bool(spans and cut_off > 1 and pieces(_without_specks(tone)).max() == 1)


def _figure_in_photo(rgb: Pixels) -> Mask:
    small = reduced(rgb)
    labels = segment_regions(small, most=16)
    areas = np.bincount(labels.ravel())
    colors = region_means(labels, to_lab(small) * SURFACE_WEIGHTS)
    # Boundary connectivity: a region's length along the edges, against its own size.
    along = [np.bincount(_edges(part), minlength=len(areas)) for part in (labels, _inset(labels))]
    connectivity = np.maximum(*along) / np.sqrt(areas)
    is_ground = connectivity >= min(1, connectivity.max())
    contrast = np.linalg.norm(colors[:, np.newaxis] - colors[is_ground], axis=-1).min(axis=1)
    salience = np.minimum(contrast, 2 * _CLEAR) * np.exp(-(connectivity**2))
    level = salience[np.argmax(salience * np.sqrt(areas))] / 2
    salient = salience > level
    candidates = pieces(salient[labels])
    chosen = np.bincount(candidates.ravel(), (salience * salient)[labels].ravel()).argmax()
    return _smoothly_enlarged(candidates * (candidates == chosen) > 0, *rgb.shape[:2])


def _smoothly_enlarged(mask: Mask, height: int, width: int) -> Mask:
    import cv2

    blurred = cv2.GaussianBlur(mask.astype(np.float32), (3, 3), 0)
    return np.asarray(cv2.resize(blurred, (width, height)) > 0.5)


def _without_specks(mask: Mask) -> Mask:
    labels = pieces(mask)
    areas = np.bincount(labels.ravel())
    areas[0] = 0
    kept: Mask = (areas > areas.max() / 100)[labels]
    return kept


def _edges(plane: NDArray[Value]) -> NDArray[Value]:
    return np.concatenate([plane[0], plane[-1], plane[1:-1, 0], plane[1:-1, -1]])


def _inset(plane: NDArray[Value]) -> NDArray[Value]:
    """Without a narrow margin, such as the border of a print or a slide."""
    margin = min(plane.shape[:2]) // 14
    return plane[margin : len(plane) - margin, margin : plane.shape[1] - margin]
