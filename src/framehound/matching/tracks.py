"""From one recognized frame, follows a clip through its source for as long as they agree."""

from dataclasses import dataclass

import numpy as np

from framehound.descriptors.miniatures import MINIATURE_SHAPE
from framehound.matching.clip import Clip
from framehound.matching.identify import Finding
from framehound.matching.lines import FASTEST, Line, Timing, frames_at
from framehound.matching.motion import Motion
from framehound.matching.placement import WHOLE, Placement, shown_part
from framehound.matching.signs import middle_of
from framehound.matching.sources import Source
from framehound.matching.verdict import SAME
from framehound.records.arrays import Floats, Integers, Mask

_FIRST_REACH = 40  # Frames on each side of the probe that a line is first fitted to.
_FITTED_FRAMES = 48
_BATCH = 32
_PATIENCE = 3  # Frames in a row that may fit badly.
_FEWEST_CELLS = 16
_FEWEST_MOVING = 16  # Frames.
_MOTION_STEP = 5
_SAME_MOTION = 0.7
_SAME_RETIMED_MOTION = 0.85  # Of all speeds, some one fits any nod or sway fairly well.
_RETIMED = 0.05
_SURE = 0.75  # A score that no other take gets.
_TONE_SCALES = np.array([255**2, 255, 1, 1])  # A cubic, since grades are S-curves.
_ROWS, _COLUMNS = MINIATURE_SHAPE
_Y, _X = np.mgrid[-1 : 1 : _ROWS * 1j, -1 : 1 : _COLUMNS * 1j].astype(np.float32)


@dataclass(frozen=True)
class Track:
    """Clip `frames` that show the source along `line`.

    Each has a `strain`: its misfit against the most that this track allows, so below 1.
    """

    source: Source
    placement: Placement
    line: Line
    frames: range
    strain: Floats
    leeway: float
    score: float


def worth_following(findings: list[Finding]) -> list[Finding]:
    """Those in videos that are the same or, failing that, that keypoints are sure of."""
    in_videos = [finding for finding in findings if finding.source.is_video]
    return [f for f in in_videos if f.same] or [f for f in in_videos if f.is_familiar]


def follow(clip: Clip, probe: int, shot: range, finding: Finding) -> Track | None:
    """The track through clip frame `probe`, which lies in `shot` and was found as `finding`.

    One frame may not be enough for a verdict, as under a large logo or in a talking head's shot.
    Then the motion decides.
    """
    follower = _Follower(clip, probe, finding)
    if follower.cells.sum() < _FEWEST_CELLS:
        return None
    near = range(max(shot.start, probe - _FIRST_REACH), min(shot.stop, probe + _FIRST_REACH + 1))
    line = follower.fit_line(near)[0]
    frames, _ = follower.extent(line)
    line, leeway = follower.fit_line(frames)
    frames, strain = follower.extent(line)
    score = finding.score
    if score < _SURE and len(frames) >= _FEWEST_MOVING:
        score = _with_motion(score, follower.motion(line, frames), line.speed)
    track = Track(finding.source, finding.placement, line, frames, strain, leeway, score)
    return track if score > SAME else None


def _with_motion(score: float, motion: Motion, speed: float) -> float:
    if score > SAME:
        return 0.0 if motion.disagrees else score
    needed = _SAME_RETIMED_MOTION if abs(speed - 1) > _RETIMED else _SAME_MOTION
    return SAME + motion.agreement - needed


class _Follower:
    def __init__(self, clip: Clip, probe: int, finding: Finding) -> None:
        self._clip, self._probe = clip, probe
        self._source, self._placement = finding.source, finding.placement
        # A region takes in the source's bars, which the clip may have cropped away.
        edges = np.array([finding.region, shown_part(finding.placement, WHOLE)]) * 2 - 1
        (left, top), (right, bottom) = edges[:, :2].max(0) - 0.01, edges[:, 2:].min(0) + 0.01
        self.cells: Mask = ((left < _X) & (right > _X) & (top < _Y) & (bottom > _Y)).ravel()
        self._warped: dict[int, Floats] = {}
        half_frame = float(0.5 / self._source.timeline.rate)
        self._seed = Line(clip.times[probe], self._source.times[finding.frame] + half_frame, 1.0)

    def fit_line(self, frames: range) -> tuple[Line, float]:
        """The best line through `frames`, and its leeway."""
        numbers = np.unique(np.linspace(frames[0], frames[-1], _FITTED_FRAMES).round().astype(int))
        clip_times = self._clip.times[numbers]
        reach = FASTEST * np.abs(clip_times - self._seed.at).max() + 2
        first, last = frames_at(self._source.times, self._seed.shows + np.array([-reach, reach]))
        window = self._source.clipped(first, last + 1)
        source = self._source.miniatures(window).reshape(len(window), -1)[:, self.cells]
        source_times = self._source.times[window.start : window.stop]
        tones, trust = self._tones(self._seed)
        toned = np.polyval(tones, self._miniatures(numbers)[:, self.cells]).astype(np.float32)
        timing = Timing(toned * trust, clip_times, source * trust, source_times)
        frame_for_frame = float(1 / self._source.timeline.rate) / _frame_time(self._clip)
        line = timing.best_line(self._seed, [1.0, frame_for_frame])
        return line, timing.leeway(line)

    def extent(self, line: Line) -> tuple[range, Floats]:
        """The frames around the probe that fit the line, and their strain."""
        around = np.arange(max(0, self._probe - 2), min(len(self._clip), self._probe + 3))
        tones, _ = self._tones(line)
        usual = np.quantile(self._misfits(around, line, tones), 0.3)
        limit = float(np.clip(3.5 * usual + 0.035, 0, 0.45))
        before = self._walk(np.arange(self._probe - 1, -1, -1), line, tones, limit)
        after = self._walk(np.arange(self._probe, len(self._clip)), line, tones, limit, least=1)
        frames = range(self._probe - len(before), self._probe + len(after))
        return frames, np.concatenate([before[::-1], after])

    def motion(self, line: Line, frames: range) -> Motion:
        numbers = np.arange(frames.start, frames.stop, _MOTION_STEP)[:_FITTED_FRAMES]
        middle = middle_of(self.cells.reshape(MINIATURE_SHAPE)).ravel()  # Captions move alike.
        return Motion(self._miniatures(numbers)[:, middle], self._shown(line, numbers)[:, middle])

    def _walk(
        self, numbers: Integers, line: Line, tones: Floats, limit: float, least: int = 0
    ) -> Floats:
        """The strains of `numbers`, in their order, up to the last one that fits."""
        strains: list[float] = []
        kept = least
        for start in range(0, len(numbers), _BATCH):
            for strain in self._misfits(numbers[start : start + _BATCH], line, tones) / limit:
                strains.append(strain)
                if strain < 1:
                    kept = len(strains)
                elif len(strains) - kept > _PATIENCE:
                    return np.array(strains[:kept], np.float32)
        return np.array(strains[:kept], np.float32)

    def _misfits(self, numbers: Integers, line: Line, tones: Floats) -> Floats:
        """Each frame against the nearest three of the source, since rates never quite agree."""
        moments = line.source_times(self._clip.times[numbers])
        clip = np.polyval(tones, self._miniatures(numbers)).astype(np.float32)
        frames = frames_at(self._source.times, moments)
        misfits = [
            _misfits(clip, self._source_miniatures(frames + shift), self.cells)
            for shift in (-1, 0, 1)
        ]
        slack = float(1 / self._source.timeline.rate)
        outside = (moments < -slack) | (moments > (self._source.content.duration or 0) + slack)
        return np.where(outside, np.float32(1), np.min(misfits, axis=0))

    def _tones(self, line: Line) -> tuple[Floats, Floats]:
        """The curve from the clip's tones to the source's, and how far each cell is trusted."""
        numbers = np.array([self._probe])
        clip = self._miniatures(numbers)[:, self.cells].ravel()
        source = self._shown(line, numbers)[:, self.cells].ravel()
        trust = np.ones(len(clip))
        basis = np.vander(clip.astype(np.float64), 4) / _TONE_SCALES
        for _ in range(4):
            weighted = basis * np.square(trust)[:, None]
            # A slight pull toward "unchanged" keeps the curve sane beyond the tones seen here.
            pull = np.diag([10.0, 10.0, 10.0, 1e-4])
            tones = np.linalg.solve(weighted.T @ basis + pull, weighted.T @ source + pull[2])
            errors = np.abs(basis @ tones - source)
            trust = 1 / (1 + np.square(errors / (5 * np.median(errors) + 1)))
        return (tones / _TONE_SCALES).astype(np.float32), trust.astype(np.float32)

    def _miniatures(self, numbers: Integers) -> Floats:
        for number in numbers.tolist():
            if number not in self._warped:
                [self._warped[number]] = self._clip.miniatures(
                    self._placement, range(number, number + 1)
                )
        return np.stack([self._warped[number] for number in numbers.tolist()])

    def _shown(self, line: Line, numbers: Integers) -> Floats:
        """The miniatures of the source frames that these clip frames show."""
        moments = line.source_times(self._clip.times[numbers])
        return self._source_miniatures(frames_at(self._source.times, moments))

    def _source_miniatures(self, frames: Integers) -> Floats:
        frames = frames.clip(0, self._source.content.frames - 1)
        run = self._source.miniatures(range(frames.min(), frames.max() + 1))
        return np.asarray(run[frames - frames.min()].reshape(len(frames), -1), np.float32)


def _frame_time(clip: Clip) -> float:
    return float(np.ptp(clip.times)) / (len(clip) - 1) if len(clip) > 1 else 1.0


def _misfits(clip: Floats, source: Floats, cells: Mask) -> Floats:
    """Row by row, what a change of light and a slight shift leave unexplained, against contrast."""
    frames = source.reshape(-1, _ROWS, _COLUMNS)
    down, across = np.gradient(frames, axis=1), np.gradient(frames, axis=2)
    flat = np.ones_like(frames)
    columns = [frames - frames.mean(axis=(1, 2), keepdims=True), flat, across, down]
    columns += [across * _X + down * _Y, flat * _X, flat * _Y]
    basis = np.stack(columns, axis=-1).reshape(len(source), -1, len(columns))[:, cells]
    target = (clip - source)[:, cells, None]
    weights = np.ones_like(target)
    for _ in range(2):
        weighted = (basis * weights).transpose(0, 2, 1)
        normal = weighted @ basis
        normal += np.eye(len(columns)) * (normal * [0.1, 0, 0.1, 0.1, 0.1, 0.3, 0.3] + 1e-3)
        factors = np.linalg.solve(normal, weighted @ target)
        errors = np.abs(target - basis @ factors)
        weights = 1 / (1 + np.square(errors / (4 * np.median(errors, axis=1, keepdims=True) + 1)))
    # The worst cells are left out, for captions and burned-in timecode.
    kept = np.sort(errors[..., 0], axis=1)[:, : int(0.88 * cells.sum())]
    # Only contrast that the source explains counts, or a dark frame would fit any source.
    explained = source[:, cells].std(axis=1) * (1 + factors[:, 0, 0]).clip(0, 1)
    contrast = np.minimum(clip[:, cells].std(axis=1), explained)
    return np.asarray(np.sqrt(np.square(kept).mean(axis=1)) / (contrast + 5), np.float32)
