"""What several liked and unliked examples say together. All vectors are rows of length 1."""

import numpy as np

from framehound.descriptors.encodings import unit
from framehound.records.arrays import Floats

_REPULSION = 0.5
# As many examples as this are assumed to have the usual spread, so that two do not decide it.
_PRIOR_EXAMPLES = 8


def moved_query(liked: Floats, unliked: Floats) -> Floats:
    """The liked vectors' center, moved away from that of the unliked ones (Rocchio).

    Each axis then weighs more, the better the liked vectors agree on it.
    """
    center = liked.mean(axis=0)
    away = unliked.sum(axis=0) / (len(unliked) + 1)
    scatter = np.square(liked - center).sum(axis=0)
    spread = scatter + _PRIOR_EXAMPLES * max(scatter.mean() / len(liked), 1e-9)
    return unit((center - _REPULSION * away) / np.sqrt(spread / spread.mean()))


def family_merit(liked: Floats, unliked: Floats) -> float:
    """The factor on a descriptor's weight: high if it holds the liked together, and apart from
    the unliked. One liked example alone gives every descriptor the same.
    """
    pairs = len(liked) * (len(liked) - 1)
    together = (np.square(liked.sum(axis=0)).sum() - len(liked)) / pairs if pairs else 1.0
    crossing = (liked @ unliked.T).mean() if len(unliked) else 0.0
    return float(np.exp(2 * (together - crossing)))


def discounted(closeness: Floats, to_unliked: Floats) -> Floats:
    """Closeness to the liked examples, less where an unliked one is about as close or closer."""
    liked, unliked = np.square(closeness), np.square(to_unliked)
    kept: Floats = closeness * liked / (liked + unliked + 1e-12)
    return kept
