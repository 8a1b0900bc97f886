"""Read transition labels, and score found transitions against them."""

from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

TOLERANCE = 2


class Transition(NamedTuple):
    """The frames between two shots. The end is exclusive, so a cut's is also its start."""

    kind: str
    start: int
    end: int


def read_labels(path: Path) -> list[Transition]:
    """Read lines of "N" (a cut before frame N) and "A B" (a gradual transition from A to B)."""
    lines = [line.split() for line in path.read_text().splitlines() if not line.startswith("#")]
    return [
        Transition("gradual", int(words[0]), int(words[1]) + 1)
        if len(words) == 2
        else Transition("cut", int(words[0]), int(words[0]))
        for words in lines
        if words
    ]


def shots_between(transitions: list[Transition], frames: int, margin: int) -> list[range]:
    """Return each shot's frames, less `margin` beside the vague ends of a gradual transition."""
    ends = [Transition("cut", 0, 0), *transitions, Transition("cut", frames, frames)]
    return [
        range(
            a.end + (1 if a.kind == "cut" else margin), b.start - (1 if b.kind == "cut" else margin)
        )
        for a, b in pairwise(ends)
    ]


def transitions_of(spans) -> list[Transition]:
    gradual = [Transition(s.kind, s.start_frame, s.end_frame) for s in spans if s.kind != "shot"]
    cuts = [
        Transition("cut", b.start_frame, b.start_frame)
        for a, b in pairwise(spans)
        if a.kind == b.kind == "shot"
    ]
    return sorted(gradual + cuts, key=lambda transition: transition.start)


def shared_frames(a: Transition, b: Transition) -> int:
    """Count the frames in both, a cut being its first new frame. A gap counts as negative."""
    return min(max(a.end, a.start + 1), max(b.end, b.start + 1)) - max(a.start, b.start)


def overlap(a: Transition, b: Transition) -> float:
    """Return intersection over union."""
    return max(shared_frames(a, b), 0) / max(max(a.end, b.end) - min(a.start, b.start), 1)


def match(truth: list[Transition], found: list[Transition]) -> list[tuple[Transition, Transition]]:
    """Pair transitions one to one where they overlap within `TOLERANCE` frames, closest first."""
    near = [(a, b) for a in truth for b in found if shared_frames(a, b) > -TOLERANCE]
    pairs: dict[Transition, Transition] = {}
    for a, b in sorted(near, key=lambda pair: -shared_frames(*pair)):
        if a not in pairs and b not in pairs.values():
            pairs[a] = b
    return sorted(pairs.items(), key=lambda pair: pair[0].start)


class Tally(NamedTuple):
    right: int = 0
    missed: int = 0
    extra: int = 0

    def __add__(self, other):
        return Tally(*(a + b for a, b in zip(self, other, strict=True)))

    def __str__(self) -> str:
        f1 = 2 * self.right / max(2 * self.right + self.missed + self.extra, 1)
        return f"F1 {f1:.3f} ({self.right} right, {self.missed} missed, {self.extra} extra)"


def tally(truth: list[Transition], found: list[Transition], only: str | None = None) -> Tally:
    """Count all transitions, or `only` the "cut" or the "gradual" ones.

    A pair counts under its true type, whichever type was found, since not every detector names one.
    """

    def count(transitions) -> int:
        return sum(only is None or (t.kind == "cut") == (only == "cut") for t in transitions)

    pairs = match(truth, found)
    right = count(a for a, _ in pairs)
    return Tally(right, count(truth) - right, count(found) - count(b for _, b in pairs))
