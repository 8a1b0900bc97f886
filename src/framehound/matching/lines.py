"""Which source time each frame of a clip shows: a straight line, fitted to miniatures."""

from typing import NamedTuple

import numpy as np

from framehound.records.arrays import Doubles, Floats, Integers

FASTEST = 8.0
_ANY_SPEED = np.geomspace(1 / FASTEST, FASTEST, 141)
_SPEEDS = np.concatenate([_ANY_SPEED, -_ANY_SPEED[::2], [0]])
_PHASES = 4  # In points tried for each source frame.
_SLACK = 6  # Frames by which the probe may have been misplaced.
_FINALISTS = 150
_NOISE = 0.15  # Squared gray levels that rounding alone leaves.
_CLEARLY_BETTER = 0.75


class Line(NamedTuple):
    """Clip time `at` shows source time `shows`, and `speed` source seconds pass each second."""

    at: float
    shows: float
    speed: float

    def source_times(self, clip_times: Doubles) -> Doubles:
        return self.shows + self.speed * (clip_times - self.at)


class Timing:
    """Clip miniatures, already in the source's tones, against a range of the source's."""

    def __init__(self, clip: Floats, clip_times: Doubles, source: Floats, times: Doubles) -> None:
        self._clip, self._clip_times, self._source, self._times = clip, clip_times, source, times
        mean = source.mean(axis=0)
        a, b = clip - mean, source - mean
        squares = np.square(a).sum(axis=1)[:, None] + np.square(b).sum(axis=1) - 2 * a @ b.T
        self._distances = np.log(np.maximum(squares, 0) / clip.shape[1] + _NOISE)
        self._step = float(np.median(np.diff(times))) if len(times) > 1 else 1.0

    def best_line(self, probe: Line, usual_speeds: list[float]) -> Line:
        """The line near `probe` that fits best. An unusual speed must be clearly better."""
        shows = probe.shows + self._step * np.arange(-_SLACK, _SLACK + 0.1, 1 / _PHASES)
        best, least = self._best_of(probe, shows, np.array(usual_speeds[:1]))
        rough, _ = self._best_of(probe, shows[:: _PHASES // 2], _SPEEDS)
        refined = np.append(rough.speed * np.linspace(0.94, 1.06, 49), round(rough.speed * 4) / 4)
        for speeds in (np.array(usual_speeds), refined[-1:], refined):
            line, cost = self._best_of(probe, shows, speeds)
            gained = abs(line.speed - best.speed) * np.ptp(self._clip_times) / self._step
            if cost < _CLEARLY_BETTER * least and gained > 1.5:
                best, least = line, cost
        return best

    def leeway(self, line: Line) -> float:
        """How many seconds the line could be moved and fit as well."""
        shifts = self._times - self._times[self._frames(np.array(line.shows))]
        rows = self._frames(line.source_times(self._clip_times) + shifts[:, None])
        own = self._costs(self._frames(line.source_times(self._clip_times))[None])[0]
        rough = self._rough_costs(rows)
        near = np.argsort(rough, kind="stable")[:_FINALISTS]
        return float(np.abs(shifts[near][self._costs(rows[near]) <= 1.1 * own]).max(initial=0))

    def _best_of(self, probe: Line, shows: Doubles, speeds: Doubles) -> tuple[Line, float]:
        shows, speeds = (grid.ravel() for grid in np.meshgrid(shows, speeds))
        rows = self._frames(shows[:, None] + speeds[:, None] * (self._clip_times - probe.at))
        # Between lines that fit alike, the frame that the probe was verified against decides.
        drift = 1 + 0.02 * np.minimum(np.abs(shows - probe.shows) / self._step, 3)
        near = np.argsort(self._rough_costs(rows) + np.log(drift), kind="stable")[:_FINALISTS]
        costs = self._costs(rows[near]) * drift[near]
        best = near[costs.argmin()]
        return Line(probe.at, float(shows[best]), float(speeds[best])), float(costs.min())

    def _frames(self, source_times: Doubles) -> Integers:
        return frames_at(self._times, source_times).clip(0)

    def _rough_costs(self, rows: Integers) -> Floats:
        return np.asarray(self._distances[np.arange(rows.shape[1]), rows].mean(axis=1))

    def _costs(self, rows: Integers) -> Floats:
        """What stays the same in every frame, as a logo or a grade does, counts for little."""
        errors = self._clip - self._source[rows]
        steady = errors.mean(axis=1, keepdims=True)
        changing = np.square(errors - steady).mean(axis=(1, 2))
        return np.asarray(changing + 0.05 * np.square(steady).mean(axis=(1, 2)) + _NOISE)


def frames_at(times: Doubles, moments: Doubles) -> Integers:
    """The frames that show at these moments; -1 before the first."""
    return np.searchsorted(times, moments, side="right") - 1
