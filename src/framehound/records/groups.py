"""Groups of similar shots and pictures."""

GROUP_SIZE = 6
BEST_GROUPS = 32
