"""`trace`: which sources was this clip cut from?"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from framehound.descriptors.keypoints import anchor_size
from framehound.matching.clip import Clip
from framehound.matching.cutting import Cut, choose_cuts, joined
from framehound.matching.identify import identify
from framehound.matching.lines import frames_at
from framehound.matching.placement import is_mirrored
from framehound.matching.sources import Eligibility, Sources
from framehound.matching.still import Still
from framehound.matching.tracks import Track, follow, worth_following
from framehound.media.kinds import kind_of
from framehound.media.timing import time_of, timecode_of, times
from framehound.media.tracks import VideoTrack, open_track
from framehound.media.video import StretchReader, join_logs
from framehound.records.arrays import Doubles
from framehound.records.errors import FramehoundError
from framehound.records.files import Place
from framehound.records.matches import Occurrence, TracedStretch
from framehound.records.progress import OnProgress, Progress
from framehound.records.scope import Scope
from framehound.records.timeline import Timeline

_CHUNK_FRAMES = 1500  # Held at one time, so that memory does not grow with the clip.
_CLIP_PIXELS = 384 * 216
_SHORTEST = 3
_LONGEST_UNPROBED = 24
_WELL_EXPLAINED = 0.7  # The strain up to which no better source is sought for a frame.


def trace(
    sources: Sources, path: str, scope: Scope, on_progress: OnProgress
) -> list[TracedStretch]:
    if kind_of(path) != "video":
        raise FramehoundError(f"{path} is a picture; `locate` finds where a picture is from")
    scope = replace(scope, outside=(*scope.outside, path))
    eligible = sources.eligibility(scope)
    reader = StretchReader(path, threads=0)
    cuts: list[Cut] = []
    expected = _expected_frames(path)
    for first, clip in _chunks(reader):
        tracks = [t for t in _tracks_in(sources, clip, eligible) if sources.places(t.source, scope)]
        cuts += [cut.shifted(first) for cut in choose_cuts(tracks, clip)]
        done = first + len(clip)
        on_progress(Progress("Tracing", done, max(done, expected), "frames"))
    timeline = join_logs([reader.log])
    return [_stretch(sources, path, timeline, cut, scope) for cut in joined(cuts)]


def _expected_frames(path: str) -> int:
    with open_track(path) as track:
        return track.estimate_size()[0] if isinstance(track, VideoTrack) else 0


def _chunks(reader: StretchReader) -> Iterator[tuple[int, Clip]]:
    """Each chunk with the number of its first frame."""
    frames, first = iter(reader), 0
    while True:
        grays = []
        for frame in islice(frames, _CHUNK_FRAMES):
            width, height = reader.log.width, reader.log.height
            grays.append(frame.luma(*anchor_size(width, height, min(_CLIP_PIXELS, width * height))))
        if not grays:
            return
        so_far = join_logs([replace(reader.log, complete=True)])
        yield first, Clip(np.stack(grays), times(so_far)[first:])
        first += len(grays)


def _tracks_in(sources: Sources, clip: Clip, eligible: Eligibility) -> list[Track]:
    """Probe the middle of every shot, and then of whatever is left unexplained."""
    tracks: list[Track] = []
    strain = np.full(len(clip), np.inf)
    for shot in clip.shots():
        pending = [shot]
        while pending:
            run = pending.pop()
            probe = run[len(run) // 2]
            for track in _probe(sources, clip, probe, run, eligible, tracks):
                tracks.append(track)
                covered = strain[track.frames.start : track.frames.stop]
                np.minimum(covered, track.strain, out=covered)
            missed = strain[probe] > _WELL_EXPLAINED
            if not missed or run is shot or len(run) > _LONGEST_UNPROBED:
                pending += _unexplained(strain, range(run.start, probe))
                pending += _unexplained(strain, range(probe + 1, run.stop))
    return tracks


def _probe(
    sources: Sources, clip: Clip, probe: int, run: range, eligible: Eligibility, known: list[Track]
) -> list[Track]:
    """New tracks through a frame. Sources that explain it already are not asked again."""
    still = Still(clip.grays[probe])
    if still.is_featureless:
        return []
    explaining = [
        track.source.content.id
        for track in known
        if probe in track.frames and track.strain[probe - track.frames.start] <= _WELL_EXPLAINED
    ]
    findings = identify(sources, still, lambda ids: eligible(ids) & ~np.isin(ids, explaining))
    found = (follow(clip, probe, run, f) for f in worth_following(findings))
    return [track for track in found if track and len(track.frames) >= min(_SHORTEST, len(clip))]


def _unexplained(strain: Doubles, frames: range) -> list[range]:
    open_frames = np.pad(strain[frames.start : frames.stop] > _WELL_EXPLAINED, 1)
    edges = (np.flatnonzero(np.diff(open_frames)) + frames.start).tolist()
    return [run for run in map(range, edges[::2], edges[1::2]) if len(run) >= _SHORTEST]


def _stretch(
    sources: Sources, query: str, timeline: Timeline, cut: Cut, scope: Scope
) -> TracedStretch:
    [(track, frames, place), *others] = [
        (track, _source_frames(track, timeline, cut.frames), place)
        for track in cut.tracks
        for place in sources.places(track.source, scope)
    ]
    best = _occurrence(track, frames, place)
    assert best.start is not None and best.end is not None
    return TracedStretch(
        query=query,
        query_start=time_of(timeline, cut.frames.start),
        query_end=time_of(timeline, cut.frames.stop),
        query_start_frame=cut.frames.start,
        query_end_frame=cut.frames.stop,
        query_duration=time_of(timeline, len(timeline)),
        path=best.path,
        content=best.content,
        start=best.start,
        end=best.end,
        start_frame=frames.start,
        end_frame=frames.stop,
        timecode=timecode_of(track.source.timeline, frames.start),
        speed=round(abs(track.line.speed), 3),
        backward=track.line.speed < 0,
        mirrored=is_mirrored(track.placement),
        score=round(float(track.score), 4),
        uncertainty=round(track.leeway, 3),
        others=[_occurrence(*other) for other in others],
        offline=best.offline,
    )


def _source_frames(track: Track, timeline: Timeline, frames: range) -> range:
    """From the frame that the stretch opens on, for as long as the stretch lasts."""
    moments = np.array([time_of(timeline, frames.start), time_of(timeline, frames.stop)])
    start, end = frames_at(track.source.times, track.line.source_times(moments)).tolist()
    if track.line.source_times(moments)[1] >= (track.source.content.duration or 0):
        end += 1
    start, end = (start, end) if track.line.speed >= 0 else (end + 1, start + 1)
    start = min(max(start, 0), track.source.content.frames - 1)
    return track.source.clipped(start, max(end, start + 1))


def _occurrence(track: Track, frames: range, place: Place) -> Occurrence:
    start, end = (time_of(track.source.timeline, edge) for edge in (frames.start, frames.stop))
    return Occurrence(place.path, track.source.content.key, start, end, offline=place.offline)
