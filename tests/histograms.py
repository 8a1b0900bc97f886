"""Arrays for the tests of index structures."""

import numpy as np


def themed_histograms(count, seed):
    """Sparse rows around a few themes, as pictures' histograms are."""
    themes = np.random.default_rng(0).dirichlet(np.full(96, 0.08), 25)
    random = np.random.default_rng(seed)
    rows = themes[random.integers(0, 25, count)] * random.gamma(1, size=(count, 96))
    rows[rows < 1e-3] = 0
    return (rows / rows.sum(axis=1, keepdims=True)).astype(np.float32)
