"""Weighs the signs of a fit: is this the still's source, or does it only look like it?

No single threshold tells a degraded copy from another moment of the same scene, so a small
network does, which `training/verdict.py` fits. It sees only the signs, never pixels.
"""

from functools import cache
from importlib.resources import files
from typing import Literal

import numpy as np

from framehound.matching.signs import Signs
from framehound.records.arrays import Doubles

SAME = 0.5
WEIGHTS_FILE = "verdict.npz"
PARTS = "low", "high", "hidden", "output"

Witness = Literal["frames", "miniatures"]


def score_of(signs: Signs, witness: Witness) -> float:
    """From 0 to 1, and above `SAME` for the still's source."""
    if signs.measures is None:
        return 0.0
    weights = _weights()
    low, high, hidden, output = (weights[f"{witness}_{part}"] for part in PARTS)
    # Beyond the range that the weights were fitted in, they would say anything.
    inputs = np.log(signs.measures).clip(low, high)
    return float(0.5 + 0.5 * np.tanh(log_odds(inputs, hidden, output) / 6))


def log_odds(inputs: Doubles, hidden: Doubles, output: Doubles) -> float:
    """One layer of rectified units. The last row of each matrix is its bias."""
    return float(np.append(np.maximum(np.append(inputs, 1) @ hidden, 0), 1) @ output)


@cache
def _weights() -> dict[str, Doubles]:
    with files("framehound.matching").joinpath(WEIGHTS_FILE).open("rb") as file:
        return dict(np.load(file))
