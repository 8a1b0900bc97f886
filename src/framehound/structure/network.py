"""A small temporal convolutional network that reads frame measures.

The scripts in the repository's `training` folder make its weights from synthesized edits.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from framehound.records.arrays import Floats


class Verdicts(NamedTuple):
    """Probabilities for each frame."""

    cut: Floats
    """That a hard cut comes just before it."""
    gradual: Floats
    """That it is part of a gradual transition."""
    middle: Floats
    """That it is in the middle third of one."""
    kinds: Floats
    """That such a transition is a dissolve, a fade or a wipe, in three columns."""


class _Layer(NamedTuple):
    weights: Floats
    bias: Floats

    def __call__(self, inputs: Floats) -> Floats:
        outputs = inputs @ self.weights
        outputs += self.bias
        return outputs


def judge_frames(measures: Floats) -> Verdicts:
    (first, second, *temporal, last), dilations = _load()
    state = second(np.maximum(first(measures), 0))
    for layer, gap in zip(temporal, dilations, strict=True):
        taps = np.zeros((len(state), 3, state.shape[1]), np.float32)
        taps[gap:, 0], taps[:, 1], taps[:-gap, 2] = state[:-gap], state, state[gap:]
        state += np.maximum(layer(taps.reshape(len(state), -1)), 0)
    chances = (1 + np.tanh(last(state) / 2)) / 2
    return Verdicts(chances[:, 0], chances[:, 1], chances[:, 2], chances[:, 3:])


@cache
def _load() -> tuple[list[_Layer], list[int]]:
    with files(__package__).joinpath("transitions.npz").open("rb") as file, np.load(file) as saved:
        dilations = saved["dilations"].tolist()
        return [
            _Layer(saved[f"weights{i}"].astype(np.float32), saved[f"bias{i}"])
            for i in range(len(dilations) + 3)
        ], dilations
