"""When each segment of a content starts and ends."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from framehound.store.database import Store


class ShotTime(NamedTuple):
    """A segment's id and its seconds, which are both 0 for a picture."""

    segment: int
    start: float
    end: float


def shot_times(store: Store, contents: Iterable[int]) -> dict[int, list[ShotTime]]:
    """The segments of each of `contents`, in order."""
    rows = store.read(
        "SELECT content, id, ifnull(start_time, 0), ifnull(end_time, 0) FROM segments"
        " WHERE content IN (SELECT value FROM json_each(?)) ORDER BY content, start_frame",
        [json.dumps(list(contents))],
    )
    shots = defaultdict(list)
    for content, *shot in rows:
        shots[content].append(ShotTime(*shot))
    return dict(shots)
