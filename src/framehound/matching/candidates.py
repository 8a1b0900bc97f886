"""Frames that a still might come from, found by its keypoints and by its look as a whole."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from framehound.descriptors.keypoints import STORED, Keypoints, anchor_size, stored_points
from framehound.descriptors.miniatures import MINIATURE_SHAPE, miniature_spectra
from framehound.matching.catalog import Listing
from framehound.matching.consensus import find_consensus
from framehound.matching.placement import MIRROR, WHOLE, Placement, Rectangle, filling
from framehound.matching.sketch import GRID_SIZE, cells, refined
from framehound.matching.sources import Eligibility, Source, Sources
from framehound.matching.still import Still
from framehound.neighbors.hamming import Probes, nearest_probes, probes_of, vote
from framehound.store.footage import keypoints_at

_ANCHORS_TRIED = 40
_WHOLES_TRIED = 8
_LEAST_VOTE_SHARE = 0.1  # Of the most votes.


@dataclass(frozen=True)
class Lead:
    """A frame near which the still may be, placed so. `support` counts agreeing keypoints."""

    source: Source
    frame: int
    placement: Placement
    support: float


def keypoint_leads(
    sources: Sources, keypoints: Keypoints, eligible: Eligibility, tried: int = _ANCHORS_TRIED
) -> list[Lead]:
    """Anchors whose keypoints lie in the same arrangement as the given ones, best first."""
    listings = [piece.anchors for piece in sources.catalog.pieces()]
    variants = [keypoints, keypoints.mirrored()]
    probes = [probes_of(variant.spectra) for variant in variants]
    leads = []
    for side, source, frame in most_voted(sources, listings, probes, eligible, tried):
        if found := _place(sources, source, frame, variants[side], probes[side]):
            leads.append(Lead(source, frame, MIRROR @ found[0] if side else found[0], found[1]))
    return sorted(leads, key=lambda lead: -lead.support)


def whole_leads(sources: Sources, still: Still, eligible: Eligibility) -> list[Lead]:
    """Frames that look like the still as a whole. They find what is too smooth for keypoints."""
    listings = [piece.wholes for piece in sources.catalog.pieces()]
    placements, probes = [], []
    for rectangle in _framings(still):
        view = still.view(filling(rectangle), *GRID_SIZE)
        miniature = cells(view.gray if rectangle == WHOLE else view.gray * view.seen)
        mirrored = miniature.reshape(MINIATURE_SHAPE)[:, ::-1]
        placements += [filling(rectangle), filling(rectangle) @ MIRROR]
        probes += [probes_of(miniature_spectra(side)) for side in (miniature, mirrored)]
    voted = most_voted(sources, listings, probes, eligible, _WHOLES_TRIED, extra_flips=4)
    return [Lead(source, frame, placements[variant], 0) for variant, source, frame in voted]


def adjusted(still: Still, lead: Lead) -> Lead:
    """A lead whose placement was a guess, moved to where the still fits the frame's miniature."""
    [miniature] = lead.source.miniatures(range(lead.frame, lead.frame + 1))
    return replace(lead, placement=refined(still, lead.placement, miniature))


def _framings(still: Still) -> list[Rectangle]:
    """Where the source may lie: all over, inside the bars, or with black bars of its own."""
    left, top, right, bottom = still.picture
    shape = (right - left) * still.width / ((bottom - top) * still.height)
    framings = [WHOLE, still.picture]
    for source_shape in (16 / 9, 4 / 3):
        across = max(0, source_shape / shape - 1) * (right - left) / 2
        down = max(0, shape / source_shape - 1) * (bottom - top) / 2
        if still.picture != WHOLE and abs(shape / source_shape - 1) > 0.03:
            framings.append((left - across, top - down, right + across, bottom + down))
    return list(dict.fromkeys(framings))


def most_voted(
    sources: Sources,
    listings: list[Listing],
    variants: list[Probes],
    eligible: Eligibility,
    count: int,
    extra_flips: int = 0,
) -> Iterator[tuple[int, Source, int]]:
    """The frames with the most votes, each with the number of the variant that cast them."""
    ranked = []
    for listing in listings:
        allowed = eligible(listing.frames[0])
        for variant, probes in enumerate(variants):
            votes = vote(listing.table, probes, allowed, extra_flips)
            voted = np.flatnonzero(votes > _LEAST_VOTE_SHARE * votes.max(initial=0))
            best = voted[np.argsort(-votes[voted], kind="stable")[: 8 * count]]
            entries = zip(votes[best].tolist(), *listing.frames[:, best].tolist(), strict=True)
            ranked += [(-strength, content, frame, variant) for strength, content, frame in entries]
    ranked.sort()
    taken: list[tuple[int, range]] = []
    for strength, content, frame, variant in ranked:
        if len(taken) == count or strength / ranked[0][0] < _LEAST_VOTE_SHARE:
            return
        if source := sources.get(content):
            segment = content, source.segment_around(frame)
            if taken.count(segment) < count // 4:  # A long, static shot must leave room.
                taken.append(segment)
                yield variant, source, frame


def _place(
    sources: Sources, source: Source, frame: int, keypoints: Keypoints, probes: Probes
) -> tuple[Placement, float] | None:
    stored = np.frombuffer(keypoints_at(sources.store, source.content.id, frame), STORED)
    width, height = anchor_size(source.content.width, source.content.height)
    rows, distances = nearest_probes(probes, np.ascontiguousarray(stored["code"]))
    found = find_consensus(stored_points(stored, width, height), keypoints.points, rows, distances)
    if found is None:
        return None
    matrix, support = found
    to_shares = np.diag([1 / keypoints.width, 1 / keypoints.height, 1])
    return to_shares @ matrix @ np.diag([width, height, 1]), support
