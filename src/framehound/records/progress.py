"""How a long job reports where it stands."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    """`done` of `total` units of the job named `task`. The unit "bytes" is shown as a size."""

    task: str
    done: float
    total: float
    unit: str = "items"


OnProgress = Callable[[Progress], None]


def ignore_progress(progress: Progress) -> None:
    """The default listener."""
