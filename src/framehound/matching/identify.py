"""From a still to the frames that it shows: leads, then miniatures, then decoded frames."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from framehound.matching.candidates import Lead, keypoint_leads, whole_leads
from framehound.matching.closeup import Closeup
from framehound.matching.placement import Placement, Rectangle, bounds, corners, is_sane
from framehound.matching.sketch import Fit, Sketch
from framehound.matching.sources import Eligibility, Source, Sources
from framehound.matching.still import Still
from framehound.matching.verdict import Evidence, weigh_evidence

_LEADS_PER_SEGMENT = 2
_MOST_PROSPECTS = 24
_MOST_FAILURES = 3
_REACH = 64  # In frames: how far from a lead the still is first sought.
_LONGEST_SEGMENT = 20_000
_WINDOW = 8
_ROUNDS = 6


@dataclass(frozen=True)
class Finding:
    """A frame that is the still (`same`) or looks like it. The frames in `span` fit as well."""

    source: Source
    frame: int
    placement: Placement
    region: Rectangle
    span: range
    same: bool
    score: float
    debug: object = None


@dataclass(frozen=True)
class Prospect:
    """A lead, with the nearby frames whose miniatures were fitted to the still."""

    lead: Lead
    frames: range
    fit: Fit

    @property
    def frame(self) -> int:
        return self.frames[int(self.fit.misfits.argmin())]

    @property
    def misfit(self) -> float:
        return float(self.fit.misfits.min())

    @property
    def doubt(self) -> float:
        """Keypoints and miniatures are separate witnesses; either can make a lead worth a look."""
        return self.misfit / (1 + self.lead.support / 4)


def identify(sources: Sources, still: Still, eligible: Eligibility) -> list[Finding]:
    """Every occurrence of the still, best first, and then any look-alikes that were met."""
    leads = keypoint_leads(sources, still.keypoints, eligible)
    leads += whole_leads(sources, still, eligible)
    return verify_leads(still, leads)


def verify_leads(still: Still, leads: Iterable[Lead]) -> list[Finding]:
    findings: list[Finding] = []
    confirmed: list[Prospect] = []
    failures = 0
    for prospect in _prospects(still, leads):
        if failures >= _MOST_FAILURES:
            break
        if _is_outdone(prospect, confirmed, findings):
            continue
        finding = _verify(still, prospect)
        prospect.lead.source.close()
        if finding.same:
            confirmed.append(prospect)
        failures += not finding.same
        findings.append(finding)
    return _distinct(sorted(findings, key=lambda finding: (not finding.same, -finding.score)))


def _prospects(still: Still, leads: Iterable[Lead]) -> list[Prospect]:
    """The leads that the miniatures bear out, the most promising first."""
    taken: dict[tuple[int, range, bool], list[Lead]] = {}
    prospects = []
    for lead in leads:
        source, is_whole = lead.source, not lead.support
        segment = source.segment_around(lead.frame)
        siblings = taken.setdefault((source.content.id, segment, is_whole), [])
        crowded = len(siblings) >= _LEADS_PER_SEGMENT * (1 + is_whole)
        if crowded or not is_sane(lead.placement):
            continue
        if not is_whole and len(prospects) >= _MOST_PROSPECTS:
            continue
        siblings.append(lead)
        frames = _surroundings(source, lead.frame)
        fit = Sketch.of(still, lead.placement).fit(source.miniatures(frames))
        prospects.append(Prospect(lead, frames, fit))
    return sorted((p for p in prospects if p.doubt < 0.25), key=lambda prospect: prospect.doubt)


def _surroundings(source: Source, frame: int) -> range:
    if not source.is_video:
        return range(frame, frame + 1)
    segment = source.segment_around(frame)
    start = min(max(segment.start, frame - _LONGEST_SEGMENT // 2), frame - _REACH)
    return source.clipped(
        start, max(min(segment.stop, frame + _LONGEST_SEGMENT // 2), frame + _REACH)
    )


def _is_outdone(prospect: Prospect, confirmed: list[Prospect], findings: list[Finding]) -> bool:
    """Whether an earlier look has covered the prospect, or leaves it no chance."""
    source = prospect.lead.source
    for finding in findings:
        if finding.source is source and finding.same:
            if prospect.frame in _surroundings(source, finding.frame):
                return True
    return any(
        prospect.misfit
        > (2 * other.misfit if other.lead.source is source else 2 * other.misfit + 0.1)
        for other in confirmed
    )


def _verify(still: Still, prospect: Prospect) -> Finding:
    source = prospect.lead.source
    if source.is_video and source.path is None:
        return _judge_from_index(still, prospect)
    closeup = Closeup(still, source, prospect.lead.placement)
    _search_frames(still, prospect, closeup)
    best, equals = closeup.settle()
    evidence = weigh_evidence(still, best.placement, best.gray)
    span = range(min(equals), max(equals) + 1)
    debug = evidence, prospect.misfit, prospect.lead.support, best.cost, len(closeup.examined)
    return Finding(
        source,
        best.frame,
        best.placement,
        evidence.region,
        span,
        evidence.is_same,
        evidence.score,
        debug,
    )


def _search_frames(still: Still, prospect: Prospect, closeup: Closeup) -> None:
    """Decode around the frames that the miniatures favor, and follow the cost downhill."""
    source, frames = prospect.lead.source, prospect.frames
    center, placement = prospect.frame, prospect.lead.placement
    miniatures = source.miniatures(frames)
    for _ in range(_ROUNDS):
        window = range(max(frames.start, center - _WINDOW), min(frames.stop, center + _WINDOW + 1))
        closeup.examine(window, center, placement)
        best = closeup.best
        placement = best.placement
        unseen = [
            frame
            for frame in range(best.frame - 4, best.frame + 5)
            if frame in frames and frame not in closeup.examined
        ]
        if unseen:
            center = (
                unseen[-1] + _WINDOW - 3 if unseen[-1] > best.frame else unseen[0] - _WINDOW + 3
            )
            continue
        misfits = Sketch.of(still, placement).fit(miniatures).misfits
        bar = misfits[best.frame - frames.start]
        misfits[[frame - frames.start for frame in closeup.examined]] = np.inf
        if misfits.min() > bar:
            return
        center = frames[int(misfits.argmin())]


def _judge_from_index(still: Still, prospect: Prospect) -> Finding:
    lead = prospect.lead
    region = bounds(corners(np.linalg.inv(lead.placement), still.picture))
    same = prospect.misfit < 0.05
    span = range(prospect.frame, prospect.frame + 1)
    debug = None, prospect.misfit, lead.support, prospect.fit.residuals
    return Finding(
        lead.source, prospect.frame, lead.placement, region, span, same, 1 - prospect.misfit, debug
    )


def _distinct(findings: list[Finding]) -> list[Finding]:
    """The best finding in each segment."""
    best: dict[tuple[int, range], Finding] = {}
    for finding in findings:
        source = finding.source
        best.setdefault((source.content.id, source.segment_around(finding.frame)), finding)
    return list(best.values())
