"""The evidence of one search, as it adds up."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from framehound.records.arrays import Floats, Integers, Mask
from framehound.records.hits import Region
from framehound.records.words import Mention


@dataclass
class Ranking:
    """The segments still in the running, and what each kind of evidence gives them.

    `parts` are aligned with `segments`, and each runs from 0 to its weight.
    """

    segments: Integers
    parts: dict[str, Floats] = field(default_factory=dict)
    weight: float = 0.0
    mentions: dict[int, list[Mention]] = field(default_factory=dict)
    regions: dict[int, Region] = field(default_factory=dict)

    def add(self, label: str, scores: Floats, weight: float = 1.0) -> None:
        """Count `scores` in. Segments that score -inf drop out."""
        part = scores * np.float32(weight)
        self.parts[label] = self.parts[label] + part if label in self.parts else part
        self.weight += weight
        self.keep(part > -np.inf)

    def keep(self, wanted: Mask) -> None:
        if not wanted.all():
            self.segments = self.segments[wanted]
            self.parts = {label: part[wanted] for label, part in self.parts.items()}

    def slots_of(self, segments: Sequence[int]) -> Integers:
        """Where those of `segments` stand that are still in the running."""
        return np.flatnonzero(np.isin(self.segments, segments))

    def scores(self) -> Floats:
        """The weighted mean of the evidence, from 0 to 1."""
        total = np.zeros(len(self.segments), np.float32)
        for part in self.parts.values():
            total += part
        total /= self.weight or 1
        return total

    def shares(self, slot: int) -> dict[str, float]:
        """Each part's share of one segment's score."""
        total = sum(float(part[slot]) for part in self.parts.values()) or 1.0
        return {label: float(part[slot]) / total for label, part in self.parts.items()}
