"""Leads that the stored miniatures bear out, and the frames that they point to."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from framehound.descriptors.miniatures import MINIATURE_SHAPE
from framehound.matching.candidates import Lead
from framehound.matching.placement import area, framing_of, is_mirrored, is_sane, shown_part
from framehound.matching.signs import Signs, framing_signs, middle_of
from framehound.matching.sketch import Fit, Sketch, refined
from framehound.matching.sources import Source
from framehound.matching.still import Still

_LEADS_PER_SEGMENT = 2
_MOST_SEGMENTS = 10
_REACH = 16  # In frames: how far beyond its segment a lead's frame may be sought.
_FARTHEST = 10_000  # And how far within it.
_SURE_SUPPORT = 8
_SMALLEST_SHARE = 0.1  # Of the still. Anything smaller is a logo, or chance.
_MIRRORING = 0.2  # A symmetric picture is more likely not to have been mirrored.


@dataclass(frozen=True)
class Prospect:
    """A lead, with the nearby frames whose miniatures were fitted to the still."""

    lead: Lead
    frames: range
    fit: Fit
    siblings: list[Lead]  # All leads into the segment, the best supported first.
    penalty: float
    rival: float = 1.0  # The least misfit in any other segment of the same source.

    @property
    def frame(self) -> int:
        return self.frames[int(self.fit.misfits.argmin())]

    @property
    def support(self) -> float:
        return self.siblings[0].support

    @property
    def is_sure(self) -> bool:
        """Whether keypoints are sure of the shot, so that all of it is worth a look."""
        return self.support >= _SURE_SUPPORT

    @property
    def misfit(self) -> float:
        return float(self.fit.misfits.min())

    @property
    def equals(self) -> list[int]:
        """The frames whose miniatures fit about as well as the best."""
        rows = np.flatnonzero(self.fit.misfits <= 1.05 * self.misfit)
        return [self.frames[row] for row in rows]

    @property
    def doubt(self) -> float:
        """Keypoints and miniatures are separate witnesses; either can make a lead worth a look."""
        return self.misfit * (1 + self.penalty) / (1 + self.support / 4)


def prospects_of(still: Still, leads: Iterable[Lead]) -> list[Prospect]:
    """The best few leads into each segment, fitted to its miniatures, the most promising first."""
    smallest = _SMALLEST_SHARE * area(still.picture)
    sane = (lead for lead in leads if is_sane(lead.placement, smallest))
    ranked = sorted(sane, key=lambda lead: -lead.support)
    by_segment: dict[tuple[int, range], list[Lead]] = defaultdict(list)
    for lead in ranked:
        if not 0 < lead.support < ranked[0].support / 4:
            by_segment[lead.source.content.id, lead.source.segment_around(lead.frame)].append(lead)
    prospects = []
    for rank, siblings in enumerate(by_segment.values()):
        by_keypoints = [lead for lead in siblings if lead.support and rank < _MOST_SEGMENTS]
        as_wholes = {lead.placement.tobytes(): lead for lead in siblings[::-1] if not lead.support}
        for lead in [*by_keypoints[:_LEADS_PER_SEGMENT], *as_wholes.values()]:
            frames = _surroundings(lead.source, lead.frame)
            # A whole's placement is exact or wrong, and slack would only blur its frame in a pan.
            sketch = Sketch.of(still, lead.placement, "shift and scale" if lead.support else "none")
            fit = sketch.fit(lead.source.miniatures(frames))
            penalty = min(framing_of(lead.placement, still.picture).penalty, 0.5)
            penalty += _MIRRORING * is_mirrored(lead.placement)
            prospects.append(Prospect(lead, frames, fit, siblings, penalty))
    prospects = [replace(prospect, rival=_rival(prospect, prospects)) for prospect in prospects]
    return sorted(prospects, key=lambda prospect: prospect.doubt)


def _rival(prospect: Prospect, prospects: list[Prospect]) -> float:
    """Where a camera set-up recurs, a fit means little unless it beats those of the other shots."""
    misfits = (
        other.misfit
        for other in prospects
        if other.lead.source is prospect.lead.source and other.frame not in prospect.frames
    )
    return min(misfits, default=1.0)


def _surroundings(source: Source, frame: int) -> range:
    if not source.is_video:
        return range(frame, frame + 1)
    segment = source.segment_around(frame)
    start, stop = max(segment.start, frame - _FARTHEST), min(segment.stop, frame + _FARTHEST)
    # An anchor stands for the frames up to the next one, also where a slow fade ends its segment.
    return source.clipped(start - _REACH, max(stop + _REACH, source.anchor_after(frame)))


def closest_miniature(still: Still, prospect: Prospect) -> Prospect:
    """The prospect with its placement fitted to the miniatures, for a video that is offline."""
    miniatures = prospect.lead.source.miniatures(prospect.frames)
    for _ in range(2 if prospect.lead.support else 0):
        best = miniatures[prospect.frame - prospect.frames.start]
        lead = replace(prospect.lead, placement=refined(still, prospect.lead.placement, best))
        better = replace(prospect, lead=lead, fit=Sketch.of(still, lead.placement).fit(miniatures))
        prospect = min(prospect, better, key=lambda candidate: candidate.misfit)
    return prospect


def miniature_signs(still: Still, prospect: Prospect) -> Signs:
    """What the index alone says of a prospect."""
    lead = prospect.lead
    region = shown_part(lead.placement, still.picture)
    seen = prospect.fit.seen.reshape(MINIATURE_SHAPE)
    residuals = np.abs(prospect.fit.residuals).reshape(MINIATURE_SHAPE)
    middle = middle_of(seen)
    if middle.sum() < 4:
        return Signs(region)
    [miniature] = lead.source.miniatures(range(prospect.frame, prospect.frame + 1))
    relief = np.abs(np.diff(miniature.astype(np.float32), 2, prepend=0, append=0))
    relief[:, [0, -1]] = 0
    worst = np.sort(residuals[middle])[-3:].mean()
    measures = [
        *(prospect.misfit, worst, *np.quantile(residuals[seen], [0.3, 0.6, 0.9])),
        min(prospect.rival / prospect.misfit, 4),
        min(float(np.quantile(prospect.fit.misfits, 0.25)) / prospect.misfit, 4),
        *(np.median(residuals[middle]), prospect.support + 1, seen.mean()),
        *(miniature[seen].std() + 1, miniature[middle].std() + 1, relief[middle].mean() + 0.5),
        *(
            framing_of(lead.placement, still.picture).oddness + 1,
            *framing_signs(still, lead.placement),
        ),
    ]
    return Signs(region, list(map(float, measures)))
