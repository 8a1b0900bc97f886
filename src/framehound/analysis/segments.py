"""Joins pieces into whole segments, and describes each as soon as it is complete."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framehound.analysis.pieces import NO_FRAMES, Piece
from framehound.descriptors.group import median_histogram, optimal_key_frame, trimmed_histogram
from framehound.descriptors.histogram import BINS, shares
from framehound.descriptors.table import describe_group, describe_picture
from framehound.media.pictures import encode_thumbnail
from framehound.pixels.bars import content_box
from framehound.records.arrays import Floats, Pixels
from framehound.records.descriptions import Description
from framehound.records.segments import Span
from framehound.structure.keyframes import changing_key_frames


@dataclass(frozen=True)
class Summary:
    """A complete segment. `average` and `key_grid` are kept for grouping it into a scene."""

    span: Span
    key_frame: int
    key_frames: tuple[int, ...]
    thumbnail: bytes
    descriptions: list[Description]
    average: Floats
    key_grid: Pixels

    def shifted(self, offset: int) -> "Summary":
        kind, start, end = self.span
        return replace(
            self,
            span=Span(kind, start + offset, end + offset),
            key_frame=self.key_frame + offset,
            key_frames=tuple(frame + offset for frame in self.key_frames),
        )


class Chain:
    """Consecutive segments. Only the first and the last can still grow, so only they are pieces."""

    def __init__(self) -> None:
        self.links: list[Piece | Summary] = []

    def append(self, link: Piece | Summary) -> None:
        last = self.links[-1] if self.links else None
        if isinstance(last, Piece) and isinstance(link, Piece) and link.continues:
            self.links[-1] = last.followed_by(link)
            return
        if isinstance(last, Piece):
            self.links[-1] = last.thinned() if last.continues else summarize(last)
        self.links.append(link)

    def release_block(self) -> None:
        """Let go of the block's buffers, which the last piece still looks into."""
        if isinstance(last := self.links[-1], Piece):
            self.links[-1] = last.thinned()

    def summaries(self) -> list[Summary]:
        return [summarize(link) if isinstance(link, Piece) else link for link in self.links]


def summarize(piece: Piece) -> Summary:
    key_row = optimal_key_frame(piece.histograms.values)
    key_frame = int(piece.histograms.frames[key_row])
    key_grid = int(piece.grids.nearest(key_frame))
    changes = changing_key_frames(piece.grids.values, key_grid)
    histograms = _group_histograms(piece, key_row)
    picture = _key_picture(piece, key_row)
    return Summary(
        span=Span(piece.kind, piece.start, piece.end),
        key_frame=key_frame,
        key_frames=tuple(
            key_frame if grid == key_grid else int(piece.grids.frames[grid]) for grid in changes
        ),
        thumbnail=encode_thumbnail(picture),
        descriptions=describe(histograms, picture),
        average=histograms["average"],
        key_grid=piece.grids.values[key_grid].copy(),
    )


def describe(histograms: dict[str, Floats], picture: Pixels) -> list[Description]:
    """The default descriptors of a segment, from its group histograms and its key picture."""
    left, top, right, bottom = content_box(picture)
    inside_bars = np.ascontiguousarray(picture[top:bottom, left:right])
    return describe_group(histograms) + describe_picture(inside_bars)


def _key_picture(piece: Piece, key_row: int) -> Pixels:
    """Of the snapshots just before and after the key frame, the one with the nearer colors."""
    frames, histograms = piece.histograms
    after = int(np.searchsorted(piece.pictures.frames, frames[key_row]))
    around = slice(max(0, after - 2), after + 2)
    rows = histograms[piece.histograms.nearest(piece.pictures.frames[around])]
    errors = np.abs(rows.astype(np.int32) - histograms[key_row]).sum(axis=1)
    return np.asarray(piece.pictures.values[around][errors.argmin()])


def _group_histograms(piece: Piece, key_row: int) -> dict[str, Floats]:
    rows = piece.histograms.values
    sampled = np.zeros((3, BINS), np.float32)
    sampled[:, piece.total > 0] = median_histogram(rows), trimmed_histogram(rows), rows[key_row]
    counts: dict[str, NDArray[Any]] = dict(zip(["median", "trimmed", "key"], sampled, strict=True))
    counts["average"] = piece.total / (piece.end - piece.start)
    # Flashes form a group of their own, so that one bright frame does not empty the shot's.
    groups = [least for least in (piece.least, piece.least_in_flashes) if least[0] != NO_FRAMES]
    counts.update(zip(["intersection", "flashes"], groups, strict=False))
    return {name: shares(values) for name, values in counts.items()}
