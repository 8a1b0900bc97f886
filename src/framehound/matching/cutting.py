"""Gives each frame of a clip to one of the tracks that run through it."""

from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from framehound.matching.clip import Clip
from framehound.matching.lines import frames_at
from framehound.matching.tracks import Track
from framehound.records.arrays import Doubles, Integers

_SWITCH = 1.5  # The cost of a cut, on the scale of one frame's strain.
_FITS = 0.4  # Less strain than this is no reason to cut to another track.
_GAP = 2.0
_LESSER_COPY = 0.3
_CHANGED_SPEED = 0.1
_SHORTEST = 3
_CONTINUOUS = 2.5  # In source frames.


@dataclass(frozen=True)
class Cut:
    """Clip frames from clip time `start` on, and the tracks that hold them, best original first."""

    frames: range
    start: float
    tracks: list[Track]

    def shifted(self, offset: int) -> "Cut":
        return replace(self, frames=range(self.frames.start + offset, self.frames.stop + offset))


def choose_cuts(tracks: list[Track], clip: Clip) -> list[Cut]:
    tracks = sorted(tracks, key=_originality, reverse=True)
    cuts, start = [], 0
    for choice, run in groupby(_cheapest_path(_costs(tracks, len(clip))).tolist()):
        frames = range(start, start := start + len(list(run)))
        if choice < len(tracks) and len(frames) >= min(_SHORTEST, len(clip)):
            moment = float(clip.times[frames.start])
            cuts.append(Cut(frames, moment, _holders(tracks[choice], tracks, frames, moment)))
    return cuts


def joined(cuts: list[Cut]) -> list[Cut]:
    """Neighbors that run on in one source become one, as when a hand-held camera has drifted."""
    result: list[Cut] = []
    for cut in cuts:
        last = result[-1] if result else None
        adjacent = last is not None and cut.frames.start - last.frames.stop < _SHORTEST
        if last and adjacent and _coincide(last.tracks[0], cut.tracks[0], cut.start):
            longer = max(last, cut, key=lambda part: len(part.frames))
            frames = range(last.frames.start, cut.frames.stop)
            shared = [
                track
                for track in longer.tracks
                if all(any(track.source is t.source for t in part.tracks) for part in (last, cut))
            ]
            result[-1] = Cut(frames, last.start, shared)
        else:
            result.append(cut)
    return result


def _originality(track: Track) -> tuple[float, ...]:
    frame = frames_at(track.source.times, np.array(track.line.shows)).clip(0)
    return track.source.originality(int(frame))


def _costs(tracks: list[Track], length: int) -> Doubles:
    """A row for each track and a last for gaps. Tracks come best original first."""
    costs = np.full((len(tracks) + 1, length), np.inf)
    costs[-1] = _GAP
    holder = np.full(length, -1)
    for row, track in zip(costs, tracks, strict=False):
        frames, content = slice(track.frames.start, track.frames.stop), track.source.content.id
        holder[frames][holder[frames] < 0] = content
        row[frames] = track.strain.clip(_FITS, 1) + _LESSER_COPY * (holder[frames] != content)
        row[frames] += _CHANGED_SPEED * (track.line.speed != 1)
    return costs


def _cheapest_path(costs: Doubles) -> Integers:
    """The row for each column with the least sum of costs and switches (Viterbi)."""
    rows, length = costs.shape
    came_from = np.empty((length, rows), np.int64)
    totals = np.zeros(rows)
    for column in range(length):
        switched = totals.min() + _SWITCH
        came_from[column] = np.where(totals <= switched, np.arange(rows), totals.argmin())
        totals = np.minimum(totals, switched) + costs[:, column]
    path = np.empty(length, np.int64)
    row = totals.argmin()
    for column in reversed(range(length)):
        path[column], row = row, came_from[column, row]
    return path


def _holders(chosen: Track, tracks: list[Track], frames: range, moment: float) -> list[Track]:
    """`chosen`, and the other occurrences that hold nearly all of `frames`."""
    holders = [chosen]
    for track in tracks:
        shared = min(track.frames.stop, frames.stop) - max(track.frames.start, frames.start)
        is_new = not any(_coincide(track, holder, moment) for holder in holders)
        if shared >= 0.9 * len(frames) and is_new:
            holders.append(track)
    return holders


def _coincide(first: Track, second: Track, moment: float) -> bool:
    """Whether two tracks are at the same place in one source at a clip time, and equally fast."""
    if first.source is not second.source:
        return False
    a, b = (float(track.line.source_times(np.array(moment))) for track in (first, second))
    slack = float(_CONTINUOUS / first.source.timeline.rate) + 2 * min(first.leeway, second.leeway)
    return abs(a - b) <= slack and abs(first.line.speed - second.line.speed) < 0.15
