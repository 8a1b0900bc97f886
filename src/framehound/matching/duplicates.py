"""`duplicates`: copies and shared footage inside the library.

Each content's stored keypoints are looked up like a still's, so no pairs are compared. A frame
is decoded only where that points to another content, and is then verified and followed as in
`trace`.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np

from framehound.descriptors.keypoints import Keypoints, anchor_size
from framehound.matching.candidates import keypoint_leads, whole_leads
from framehound.matching.clip import Clip
from framehound.matching.identify import Finding, verify_leads
from framehound.matching.lines import frames_at
from framehound.matching.overlaps import Link, Part, group_links
from framehound.matching.placement import keystone
from framehound.matching.sources import Eligibility, Source, Sources
from framehound.matching.still import Still
from framehound.matching.tracks import follow, worth_following
from framehound.records.arrays import Doubles, Mask
from framehound.records.errors import UnreadableFileError
from framehound.records.matches import DuplicateGroup
from framehound.records.progress import OnProgress, Progress
from framehound.records.scope import Scope
from framehound.store.catalog import contents_under
from framehound.store.footage import anchors_of

_PROBE_PIXELS = 512 * 288
_SECONDS_BETWEEN_PROBES = 0.75
_ANCHORS_TRIED = 8
_LEAST_SUPPORT = 7.0
_SHORTEST_SECONDS = 0.5
_MOST_KEYSTONE = 0.03
_REACH = 10_000  # Frames on each side of a probe that are followed at one time.


def find_duplicates(
    sources: Sources, scope: Scope, against: Scope | None, on_progress: OnProgress
) -> list[DuplicateGroup]:
    """Groups within `scope` or, with `against`, those that have items on both sides."""
    ours = set(contents_under(sources.store, scope).tolist())
    theirs = ours if against is None else set(contents_under(sources.store, against).tolist())
    # A crop finds its original more readily than the other way round, so both sides ask.
    sides = [(ours, theirs)] if against is None else [(ours, theirs), (theirs, ours)]
    total, done = sum(len(asking) for asking, _ in sides), 0
    links: list[Link] = []
    known: dict[int, list[Link]] = {}
    for asking, asked in sides:
        wanted = np.zeros(max(ours | theirs, default=0) + 2, np.bool_)
        wanted[list(asked)] = True
        for content in sorted(asking):
            on_progress(Progress("Comparing", done := done + 1, total, "files"))
            if source := sources.get(content):
                for link in _links_of(sources, source, wanted, known.setdefault(content, [])):
                    links.append(link)
                    known[content].append(link)
                    known.setdefault(link.second.content, []).append(link.reversed())
                sources.release()
    return group_links(sources, links, scope, against)


def _links_of(sources: Sources, source: Source, wanted: Mask, known: list[Link]) -> Iterator[Link]:
    """What `source` shares with wanted contents, beyond the links `known` so far."""
    size = anchor_size(source.content.width, source.content.height)
    last_probe = -np.inf
    for frame, stored in anchors_of(sources.store, source.content.id):
        if source.is_video and source.times[frame] - last_probe < _SECONDS_BETWEEN_PROBES:
            continue
        last_probe = source.times[frame] if source.is_video else last_probe
        barred = [source.content.id, *(k.second.content for k in known if frame in k.first.frames)]
        keypoints = Keypoints.from_bytes(stored, *size)
        probe = cache(partial(_probe_at, source, frame))  # Decoded once, and only if needed.
        # A close copy hides the remoter ones, so the anchor asks again without it.
        while links := _links_at(sources, source, probe, keypoints, _among(wanted, barred)):
            barred += [link.second.content for link in links]
            yield from links


def _among(wanted: Mask, barred: list[int]) -> Eligibility:
    return lambda contents: wanted.take(contents, mode="clip") & ~np.isin(contents, barred)


def _links_at(
    sources: Sources,
    source: Source,
    probe: Callable[[], tuple[int, Still]],
    keypoints: Keypoints,
    eligible: Eligibility,
) -> list[Link]:
    leads = [
        lead
        for lead in keypoint_leads(sources, keypoints, eligible, _ANCHORS_TRIED)
        if lead.support >= _LEAST_SUPPORT and lead.source.is_video == source.is_video
    ]
    if not leads:
        return []
    try:
        frame, still = probe()
    except UnreadableFileError:
        return []
    if still.is_featureless:
        return []
    leads = leads + whole_leads(sources, still, eligible)
    alike = (lead for lead in leads if lead.source.is_video == source.is_video)
    findings = verify_leads(still, alike)
    if not source.is_video:
        return [_page_link(source, frame, finding) for finding in findings if _is_copy(finding)]
    links = (_footage_link(source, frame, finding) for finding in worth_following(findings))
    return [link for link in links if link]


def _probe_at(source: Source, frame: int) -> tuple[int, Still]:
    """The frame as a still or, if the video is offline, its segment's thumbnail and its frame."""
    if source.is_video and source.path is None:
        picture = source.thumbnail(frame)
        segment = source.segment_around(frame)
        errors = np.abs(source.miniatures(segment) - picture.luma(16, 9).astype(np.int16))
        frame = segment[int(errors.sum(axis=(1, 2)).argmin())]
    else:
        [picture] = source.frames(range(frame, frame + 1))
    pixels = min(_PROBE_PIXELS, picture.width * picture.height)
    return frame, Still(picture.luma(*anchor_size(picture.width, picture.height, pixels)))


def _is_copy(finding: Finding) -> bool:
    """Two photos of a painting match too, but only a camera's move changes the perspective."""
    return finding.same and keystone(finding.placement) < _MOST_KEYSTONE


def _page_link(source: Source, page: int, finding: Finding) -> Link:
    theirs = Part(finding.source.content.id, range(finding.frame, finding.frame + 1))
    return Link(Part(source.content.id, range(page, page + 1)), theirs)


def _footage_link(source: Source, frame: int, finding: Finding) -> Link | None:
    other = finding.source
    window = source.clipped(frame - _REACH, frame + _REACH)
    clip = Clip(source.miniatures(window), source.times[window.start : window.stop])
    segment = source.segment_around(frame)
    shot = range(
        max(0, segment.start - window.start), min(len(window), segment.stop - window.start)
    )
    track = follow(clip, frame - window.start, shot, finding)
    if track is None:
        return None
    moments = clip.times[[track.frames[0], track.frames[-1]]]
    shown = track.line.source_times(moments)
    if _is_brief(source, moments) or _is_brief(other, shown):
        return None
    first, last = np.sort(frames_at(other.times, shown)).tolist()
    ours = window[track.frames.start : track.frames.stop]
    theirs = other.clipped(first, max(last, 0) + 1)
    return Link(Part(source.content.id, ours), Part(other.content.id, theirs))


def _is_brief(source: Source, ends: Doubles) -> bool:
    return bool(np.ptp(ends) < min(_SHORTEST_SECONDS, (source.content.duration or 0) / 2))
