"""Random draws that the synthesizer uses throughout."""

from bisect import bisect
from itertools import accumulate

import numpy as np
from scipy.ndimage import gaussian_filter1d


class Chance(np.random.Generator):
    def __init__(self, seed):
        super().__init__(np.random.PCG64(seed))

    def happens(self, probability):
        return self.random() < probability

    def scale(self, low, high):
        """Draw a size, as likely to be doubled as halved."""
        return float(np.exp(self.uniform(np.log(low), np.log(high))))

    def length(self, low, high):
        return round(self.scale(low, high))

    def pick(self, options):
        """Draw from a sequence, or from the keys of a dictionary of weights."""
        if not isinstance(options, dict):
            return options[self.integers(len(options))]
        bounds = list(accumulate(options.values()))
        return list(options)[bisect(bounds, self.random() * bounds[-1])]

    def wander(self, frames, smoothness, columns=1):
        """Draw smooth paths of deviation 1, which turn about every `smoothness` frames."""
        margin = int(3 * smoothness) + 1
        noise = self.normal(size=(frames + 2 * margin, columns))
        paths = gaussian_filter1d(noise, smoothness, axis=0)[margin:-margin]
        return (paths * np.sqrt(3.5 * smoothness)).astype(np.float32)
