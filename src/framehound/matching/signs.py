"""Measures how an aligned frame and a still differ, in terms that tell why they do.

Both are cut into blocks, and compared in fine detail and in broad shading. Compression and blur
leave a little unexplained everywhere. Another moment of the scene leaves much in a few places,
such as a head that has turned. Captions and logos are excused where they usually go, and so is
an edge that a page or a bar covers.
"""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from framehound.descriptors.keypoints import anchor_size
from framehound.matching.placement import (
    WHOLE,
    Placement,
    Rectangle,
    area,
    corners_in_source,
    framing_of,
    shown_part,
)
from framehound.matching.still import Still, View, resized
from framehound.records.arrays import Floats, Mask, Pixels

_PIXELS = 192 * 108
_BLOCK = 6
_DETAIL, _SHADING = (1.0, 2.2), (2.2, 5.0)  # Bands between two blurs.
_SMALLEST_REGION = 0.2  # Of the source's picture.
_LEAST_UNCOVERED = 0.45
_FEWEST_AGREEING = 0.12  # Of the middle's blocks.
_MOST_UNEXPLAINED = 0.2  # Of the middle's shading.


class Signs(NamedTuple):
    """The part of the source that a still shows, and positive measures of the fit there.

    `measures` is None if too little agrees for any verdict.
    """

    region: Rectangle = WHOLE
    measures: list[float] | None = None


class _Band(NamedTuple):
    """For each block, the energy of the still, of the source, and of their difference."""

    still: Floats
    source: Floats
    residual: Floats


def frame_signs(still: Still, placement: Placement, frame: Pixels) -> Signs:
    height, width = frame.shape
    columns, rows = anchor_size(width, height, min(_PIXELS, frame.size) / _BLOCK**2)
    size = columns * _BLOCK, rows * _BLOCK
    view = still.view(placement, *size)
    seen = _blocks(view.seen.astype(np.float32)) > 0.99
    if seen.sum() < 16:
        return Signs()
    source = resized(frame.astype(np.float32), size)
    inside = _uncovered(seen, view, _graded(source, view), placement)
    middle = middle_of(inside)
    if middle.sum() < 6 or inside.sum() < _LEAST_UNCOVERED * seen.sum():
        return Signs()
    ys, xs = np.nonzero(inside)
    kept = xs.min() / columns, ys.min() / rows, (xs.max() + 1) / columns, (ys.max() + 1) / rows
    picture = Still(frame).picture
    share = min(1.0, area(kept) / area(picture))
    region = _region(shown_part(placement, still.picture), kept, picture, 1.5 / min(rows, columns))
    if share < _SMALLEST_REGION:
        return Signs(region)
    view = View(view.gray, view.seen & inside.repeat(_BLOCK, axis=0).repeat(_BLOCK, axis=1))
    differences = _differences(view, _focused(_graded(source, view), view), inside, middle)
    return Signs(region, differences and [*differences, *framing_signs(still, placement), share])


def framing_signs(still: Still, placement: Placement) -> list[float]:
    """Whether the still is askew, is shifted, and is a photo of a screen, each from 1 to 2."""
    holds_all, skew, shift, *_ = framing_of(placement, still.picture)
    if holds_all:
        return [1, 1, 2 if skew > 0.015 else 1]
    return [1 + min(1, skew / 0.025), 1 + min(1, shift / 0.025), 1]


def _region(shown: Rectangle, kept: Rectangle, picture: Rectangle, block: float) -> Rectangle:
    """The placement's exact edges where nothing covers them, and the frame's beyond its bars."""
    edges = np.where(np.abs(np.subtract(shown, kept)) < block, shown, kept)
    reaches_bar = (edges - picture) * [1, 1, -1, -1] < 0.015
    left, top, right, bottom = np.where(reaches_bar, WHOLE, edges).tolist()
    return left, top, right, bottom


def _differences(view: View, source: Floats, inside: Mask, middle: Mask) -> list[float] | None:
    detail, shading = (_compare(view, source, band) for band in (_DETAIL, _SHADING))
    energy, noise = shading.still + shading.source, _noise(shading, inside)
    agreeing = (shading.source > 4 * noise + 0.2) & (shading.residual < 0.15 * energy)
    differing = shading.residual > 6 * noise + 0.3 + 0.25 * energy
    if agreeing[middle].mean() < _FEWEST_AGREEING:
        return None
    judged = middle & ~_painted(view.gray, source, detail)
    if judged.sum() < 0.6 * middle.sum():
        judged = middle
    if shading.residual[judged].sum() > _MOST_UNEXPLAINED * energy[judged].sum():
        return None
    # Each small constant is where a measure stops saying anything as it nears 0.
    return [
        agreeing[middle].mean(),
        (agreeing & judged).sum() / middle.sum() + 0.02,
        differing[inside].mean() + 0.1,
        1.1 - judged.sum() / middle.sum(),
        np.quantile(np.abs(_blocks(view.gray - source))[judged], 0.8) + 0.5,
        _blocks(source)[inside].std() + 2,
        *_band_signs(detail, inside, judged),
        *_band_signs(shading, inside, judged),
    ]


def _band_signs(band: _Band, inside: Mask, judged: Mask) -> list[float]:
    energy, noise = band.still + band.source, _noise(band, inside)
    richest = inside & (band.source >= np.quantile(band.source[inside], 0.75))
    usual_share = float(np.median((band.residual / (energy + 1e-3))[richest])) + 0.0003
    surprise = np.sort((band.residual / (noise + usual_share * energy))[judged])
    lacking = np.sort(((band.source - band.still).clip(0) / (energy + 4 * noise + 1))[judged])
    widespread = np.quantile((band.residual / (energy + 2))[judged], 0.85) + 0.001
    overall = band.residual[judged].sum() / (energy[judged].sum() + 0.01) + 0.0005
    peak = surprise[-max(2, len(surprise) // 30) :].mean() + 1
    return [noise, usual_share, widespread, overall, peak, lacking[-4:].mean() + 0.05]


def _noise(band: _Band, inside: Mask) -> float:
    return float(np.quantile(band.residual[inside], 0.3)) + 0.05


def _focused(source: Floats, view: View) -> Floats:
    """The source as sharp or as blurred as the still, by the best mix of its own bands."""
    blurs = [source, *(cv2.GaussianBlur(source, (0, 0), sigma) for sigma in (0.8, 1.6, 3.2))]
    bands = -np.diff(blurs, axis=0)
    missing = view.gray - source
    missing -= cv2.GaussianBlur(missing, (0, 0), 3.2)
    columns, target = bands[:, view.seen][:, ::3], missing[view.seen][::3]
    weighted = columns / (1 + np.square(target / (3 * np.abs(target).mean() + 0.1)))
    normal = weighted @ columns.T
    mix = np.linalg.solve(normal + np.diag(0.01 * np.diag(normal) + 1), weighted @ target)
    return np.asarray(source + np.tensordot(mix.clip(-1.2, 2), bands, 1), np.float32)


def _painted(still: Floats, source: Floats, detail: _Band) -> Mask:
    """The blocks in and around something bright and sharp that was laid on top."""
    brightened = _blocks((still > source + 25).astype(np.float32)) > 0.1
    sharper = detail.still > 3 * detail.source + 4
    marked = (brightened & sharper).astype(np.uint8)
    return np.asarray(cv2.dilate(marked, np.ones((3, 3), np.uint8)) > 0)


def _graded(source: Floats, view: View) -> Floats:
    """The source with the still's tones: each of its levels becomes the still's median there."""
    levels, targets = source[view.seen], view.gray[view.seen]
    bins = ((levels - levels.min()) * (12 / (np.ptp(levels) + 1))).astype(np.intp)
    # A banner can hide all of a level, so the middle decides, and the curve grows from there.
    in_middle = middle_of(view.seen)[view.seen]
    curve = []
    for number in range(12):
        central = (chosen := bins == number) & in_middle
        chosen = central if central.sum() >= 30 else chosen
        if chosen.sum() >= 4:
            curve.append((np.median(levels[chosen]), np.median(targets[chosen]), central.sum()))
    if len(curve) < 2:
        return source
    old, new, counts = np.transpose(curve)
    surest = int(counts.argmax())
    new[surest:] = np.maximum.accumulate(new[surest:])
    new[surest::-1] = np.minimum.accumulate(new[surest::-1])
    slope = max(0.3, (new[-1] - new[0]) / (old[-1] - old[0]))
    beyond = source - np.clip(source, old[0], old[-1])
    bent = np.interp(source, old, new) + slope * beyond
    return np.clip(bent, 0, 255).astype(np.float32)


def _compare(view: View, source: Floats, band: tuple[float, float]) -> _Band:
    still = np.where(view.seen, view.gray, source)  # What lies beyond must not blur in.
    a, b = (
        cv2.GaussianBlur(gray, (0, 0), band[0]) - cv2.GaussianBlur(gray, (0, 0), band[1])
        for gray in (still, source)
    )
    in_still, in_source, shared = _blocks(a * a), _blocks(b * b), _blocks(a * b)
    gain = np.clip(shared / (in_source + 1e-3), 0.65, 1.4)
    in_source *= gain * gain
    return _Band(in_still, in_source, np.maximum(in_still + in_source - 2 * gain * shared, 0))


def _uncovered(seen: Mask, view: View, source: Floats, placement: Placement) -> Mask:
    """`seen`, less the outer lines of blocks that a page or a bar has taken the place of.

    A page goes on beyond the frame's edge, a bar is flat, and a banner runs along the top or the
    bottom. Anything else that differs along an edge is part of the scene.
    """
    detail = _compare(view, source, _DETAIL)
    foreign = detail.residual > 0.4 * (detail.still + detail.source) + 1
    foreign |= np.abs(_blocks(view.gray - source)) > 25
    reach = corners_in_source(placement)
    goes_on = reach.min(axis=0) < -0.01, reach.max(axis=0) > 1.01
    inside = seen.copy()
    for axis, end in product((1, 0), (0, 1)):
        lines, bad, flat = (
            (blocks if axis else blocks.T)[:: 1 - 2 * end]
            for blocks in (inside, foreign & inside, detail.still < 0.05)
        )
        # The cut that leaves out the most foreign blocks for the fewest others.
        gains = np.cumsum(bad.sum(axis=1) - 0.55 * lines.sum(axis=1))
        depth = int(gains.argmax()) + 1
        if gains.max() <= 0:
            continue
        is_banner = axis == 1 and lines[:depth].sum() < 0.3 * lines.sum()
        if goes_on[end][axis] or is_banner or flat[:depth][lines[:depth]].mean() > 0.4:
            lines[:depth] = False
    return inside


def middle_of(inside: Mask) -> Mask:
    """Where captions and logos seldom go: not the top, the bottom third, the sides or corners."""
    if not inside.any():
        return inside
    y, x = (
        (np.arange(used.size) + 0.5 - used.argmax()) / (np.ptp(np.flatnonzero(used)) + 1)
        for used in (inside.any(axis=1), inside.any(axis=0))
    )
    sideways, y = np.abs(x - 0.5), y[:, None]
    return np.asarray(
        inside & (y > 0.1) & (y < 0.7) & (sideways < 0.42) & ((y > 0.3) | (sideways < 0.22))
    )


def _blocks(values: Floats) -> Floats:
    size = values.shape[1] // _BLOCK, values.shape[0] // _BLOCK
    return resized(values, size)
