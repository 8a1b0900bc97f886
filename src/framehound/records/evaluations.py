"""How well a way of searching finds the items that share a label."""

from dataclasses import dataclass, field
from typing import Literal

from framehound.records.errors import UsageError
from framehound.records.files import Problem

MissRank = Literal["k+1", "1.25k"]

RECALL_LEVELS = tuple(tenths / 10 for tenths in range(11))


@dataclass(frozen=True)
class Rules:
    """How to measure: the K of precision at K, the most queries to ask, and ANMRR's form."""

    k: int
    queries: int | None
    miss_rank: MissRank

    def __post_init__(self) -> None:
        if self.k < 1 or (self.queries is not None and self.queries < 1):
            raise UsageError("K and the number of queries must be at least 1")


@dataclass(frozen=True)
class Evaluation:
    """The scores of `by` (None: the default blend) under `distance` (None: its own).

    A low `anmrr` is good; for the others, 1 is best. `classes` has each label's mean average
    precision. The curves give the precision at each of `RECALL_LEVELS`, and at ranks from 1.
    `problems` are the labeled files that had to be left out.
    """

    by: str | None
    distance: str | None
    items: int
    queries: int
    anmrr: float
    mean_average_precision: float
    k: int
    precision_at_k: float
    nearest_neighbor: float
    bulls_eye: float
    classes: dict[str, float]
    precision_by_recall: list[float]
    precision_by_rank: list[float]
    problems: list[Problem] = field(default_factory=list)

    @property
    def title(self) -> str:
        return method_title(self.by, self.distance)


def method_title(by: str | None, distance: str | None) -> str:
    return " / ".join(filter(None, [by, distance])) or "default"
