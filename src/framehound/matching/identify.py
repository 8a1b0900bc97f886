"""From a still to the frames that it shows: leads, then miniatures, then decoded frames."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from framehound.matching.candidates import Lead, adjusted, keypoint_leads, whole_leads
from framehound.matching.crops import crop_leads
from framehound.matching.frame_search import FrameSearch, closest_frame, swept_frame
from framehound.matching.insets import find_insets
from framehound.matching.placement import QUARTER_TURNS, Placement, Rectangle, corners, framing_of
from framehound.matching.prospects import (
    Prospect,
    closest_miniature,
    miniature_signs,
    prospects_of,
)
from framehound.matching.signs import frame_signs
from framehound.matching.sources import Eligibility, Source, Sources
from framehound.matching.still import Still
from framehound.matching.verdict import SAME, score_of
from framehound.records.errors import UnreadableFileError

_MOST_FAILURES = 3
_ONE_OCCURRENCE = 20  # In frames.
_MOST_DOUBT = 0.15
_NEAR_MISS = 0.2
_CONVINCING = 0.62  # Below this score, other leads may still give a better frame.
_PANNED = 0.015


@dataclass(frozen=True)
class Finding:
    """A frame that is the still (`same`) or looks like it. The frames in `span` fit as well."""

    source: Source
    frame: int
    placement: Placement
    region: Rectangle
    span: range
    score: float
    is_familiar: bool  # Keypoints are sure of the shot, and the camera points the same way.

    @property
    def same(self) -> bool:
        return self.score > SAME


def identify(sources: Sources, still: Still, eligible: Eligibility) -> list[Finding]:
    """Every occurrence of the still, best first, and then any look-alikes that were met."""
    findings: list[Finding] = []
    for find_leads, most_doubt in (
        (leads_for, _MOST_DOUBT),
        (crop_leads, _MOST_DOUBT),
        (reframed_leads, _MOST_DOUBT / 3),
    ):
        findings += verify_leads(still, find_leads(sources, still, eligible), most_doubt)
        if any(finding.score > _CONVINCING for finding in findings):
            break
    return _distinct(findings)


def leads_for(sources: Sources, still: Still, eligible: Eligibility) -> list[Lead]:
    return keypoint_leads(sources, still.keypoints, eligible) + whole_leads(
        sources, still, eligible
    )


def reframed_leads(sources: Sources, still: Still, eligible: Eligibility) -> list[Lead]:
    """Leads for a picture that is turned, or is only a part of the still."""

    def within(framings: list[Placement]) -> list[Lead]:
        return [
            replace(lead, placement=framing @ lead.placement)
            for framing in framings
            for lead in leads_for(sources, still.reframed(framing), eligible)
        ]

    # An outline is seldom found to the pixel.
    insets = [i if i.support else adjusted(still, i) for i in within(find_insets(still.gray))]
    return sorted(insets + within(QUARTER_TURNS), key=lambda lead: -lead.support)


def verify_leads(
    still: Still, leads: Iterable[Lead], most_doubt: float = _MOST_DOUBT
) -> list[Finding]:
    findings: list[Finding] = []
    confirmed: list[Prospect] = []
    prospects = [p for p in prospects_of(still, leads) if p.doubt <= most_doubt]
    for prospect in prospects:
        if len(findings) - len(confirmed) >= _MOST_FAILURES:
            break
        if _is_outdone(prospect, confirmed, findings):
            continue
        finding = _verify(still, prospect, closest_frame)
        source = prospect.lead.source
        if prospect.is_sure and not (finding.same or findings) and source.is_video and source.path:
            finding = max(finding, _verify(still, prospect, swept_frame), key=lambda f: f.score)
        source.close()
        findings.append(finding)
        confirmed += [prospect] * finding.same
    return _distinct(findings)


def _is_outdone(prospect: Prospect, confirmed: list[Prospect], findings: list[Finding]) -> bool:
    """Whether an earlier look has covered the prospect, or leaves it no chance."""
    source = prospect.lead.source
    if any(found.same and _is_at(found, source, prospect.frame) for found in findings):
        return True
    if any(_repeats(prospect, found) for found in findings):
        return True
    # Once a lead has failed, the likes of it are taken for the same set-up at other moments.
    margin = 0 if any(found.source is source and not found.same for found in findings) else 0.1
    return any(prospect.misfit > 2 * other.misfit + margin for other in confirmed)


def _repeats(prospect: Prospect, finding: Finding) -> bool:
    """Whether the prospect would start where the finding ended."""
    moved = np.abs(corners(prospect.lead.placement) - corners(finding.placement)).max()
    is_near = finding.source is prospect.lead.source and abs(prospect.frame - finding.frame) <= 2
    return is_near and moved < 0.03


def _verify(still: Still, prospect: Prospect, search: FrameSearch) -> Finding:
    def is_familiar(placement: Placement) -> bool:
        return prospect.is_sure and framing_of(placement, still.picture).shift < _PANNED

    source = prospect.lead.source
    if source.is_video and source.path is None:
        prospect = closest_miniature(still, prospect)
        signs = miniature_signs(still, prospect)
        place = prospect.frame, prospect.lead.placement, signs.region, _span(prospect.equals)
        return Finding(source, *place, score_of(signs, "miniatures"), is_familiar(place[1]))
    try:
        finalists, equals = search(still, prospect)
    except UnreadableFileError:
        if source.path is None:
            raise
        source.path = None  # It is there, but locked or failing: as good as offline.
        return _verify(still, prospect, search)
    looks = []
    for best in finalists:  # The fit may overlook a small figure that the verdict does not.
        signs = frame_signs(still, best.placement, best.gray)
        place = best.frame, best.placement, signs.region, _span([best.frame, *equals])
        looks.append(Finding(source, *place, score_of(signs, "frames"), is_familiar(place[1])))
        if not _NEAR_MISS < looks[-1].score <= SAME:
            break
    return max(looks, key=lambda look: look.score)


def _span(frames: list[int]) -> range:
    return range(min(frames), max(frames) + 1)


def _distinct(findings: list[Finding]) -> list[Finding]:
    """The best finding of each occurrence, best first."""
    distinct: list[Finding] = []
    for finding in sorted(findings, key=lambda finding: -finding.score):
        if not any(_is_at(better, finding.source, finding.frame) for better in distinct):
            distinct.append(finding)
    return distinct


def _is_at(finding: Finding, source: Source, frame: int) -> bool:
    """Whether `frame` belongs to the same occurrence: in its segment, or just across an edge."""
    if finding.source is not source:
        return False
    near = source.is_video and abs(frame - finding.frame) < _ONE_OCCURRENCE
    return near or frame in finding.span or frame in source.segment_around(finding.frame)
