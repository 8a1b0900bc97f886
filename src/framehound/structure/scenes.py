"""Group neighboring shots into scenes, and find the camera set-ups that recur."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from framehound.records.arrays import Doubles, Floats, Mask, Pixels
from framehound.records.segments import Span
from framehound.structure.looks import Looks, describe_looks

_SAME_SETUP = 0.38
_SAME_PLACE = 0.55
_REMEMBERED_SETUPS = 200
_LINK_SHOTS = 4
_LINK_SECONDS = 90
_FADE_PENALTY = 0.2
_BLACK = 24
# How far in color a run of shots may be from its neighbor and still join it, by its length.
_RUN_SECONDS = (2, 8, 25)
_RUN_DISTANCES = (0.78, 0.62, 0.42)


def group_scenes(
    spans: Sequence[Span], averages: Floats, key_grids: Pixels, rate: float
) -> tuple[list[int], list[int | None]]:
    """Return each span's scene, counted from 1, and its recurring set-up or None.

    `averages` holds the spans' average histograms and `key_grids` their key frames. Transitions and
    black shots belong to the scene before them, and to no set-up.
    """
    kinds = np.array([span.kind for span in spans])
    shots = np.flatnonzero((kinds == "shot") & (key_grids[:, 0].max(axis=(1, 2)) > _BLACK))
    looks = describe_looks(averages[shots], key_grids[shots])
    seconds = np.array([span[1:] for span in spans])[shots] / rate
    faded = np.diff(np.cumsum(kinds == "fade")[shots]) > 0

    opens_scene = np.zeros(len(spans), bool)
    opens_scene[shots[1:]] = _find_breaks(looks, seconds, faded)
    setups = dict(zip(shots.tolist(), _find_setups(looks), strict=True))
    return (1 + np.cumsum(opens_scene)).tolist(), [setups.get(i) for i in range(len(spans))]


def _find_breaks(looks: Looks, seconds: Doubles, faded: Mask) -> Mask:
    """Return, for each gap between two shots, whether a scene ends there.

    A return to a recent view holds together all that lies between, as in a dialogue. The runs that
    remain are then joined by color, the nearest first.
    """
    bridged = np.zeros(len(faded), bool)
    distances = np.ones(len(faded))
    for lag in range(1, min(_LINK_SHOTS, len(faded)) + 1):
        earlier, later = slice(-lag), slice(lag, None)
        soon = seconds[later, 0] - seconds[earlier, 1] < _LINK_SECONDS
        colors = np.where(soon, looks.color_distances(earlier, later), 1)
        returns = soon & (looks.view_distances(earlier, later) < _SAME_PLACE) & (lag > 1)
        for first in range(lag):
            crossed = slice(first, first + len(colors))
            bridged[crossed] |= returns
            distances[crossed] = np.minimum(distances[crossed], colors)
    return _join_runs(bridged, distances + _FADE_PENALTY * faded, seconds)


def _join_runs(bridged: Mask, distances: Doubles, seconds: Doubles) -> Mask:
    """Return the gaps that stay open. The shorter a run is, the less alike its neighbor need be."""
    # A cutting pattern makes a scene however short it is, so its shots count as long ones.
    in_pattern = np.append(bridged, False) | np.append(False, bridged)
    lengths = np.where(in_pattern, _RUN_SECONDS[-1], np.ptp(seconds, axis=1))
    elapsed = np.append(0, np.cumsum(lengths))
    other_end = list(range(len(lengths)))  # Kept right only for the shots at the ends of a run.
    breaks = np.ones(len(bridged), bool)
    for gap in np.argsort(np.where(bridged, -1, distances), kind="stable").tolist():
        first, last = other_end[gap], other_end[gap + 1]
        shorter = min(elapsed[gap + 1] - elapsed[first], elapsed[last + 1] - elapsed[gap + 1])
        if bridged[gap] or distances[gap] < np.interp(shorter, _RUN_SECONDS, _RUN_DISTANCES):
            breaks[gap] = False
            other_end[first], other_end[last] = last, first
    return breaks


def _find_setups(looks: Looks) -> list[int | None]:
    """Number the views that occur more than once, in order of appearance.

    Each shot is compared with the first shot of each recently seen view, so that views cannot
    drift and the time stays linear.
    """
    leaders: list[int] = []
    recent: list[int] = []
    for shot in range(len(looks.palettes)):
        distances = looks.view_distances(shot, np.array(recent, np.int64))
        known = distances.min(initial=np.inf) < _SAME_SETUP
        leaders.append(recent.pop(distances.argmin()) if known else shot)
        recent = [*recent[-_REMEMBERED_SETUPS:], leaders[-1]]
    recurring = [leader for leader, count in Counter(leaders).items() if count > 1]
    numbers = {leader: number for number, leader in enumerate(recurring, 1)}
    return [numbers.get(leader) for leader in leaders]
