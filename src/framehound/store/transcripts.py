"""What the speech model has heard, and what it has still to hear."""

from collections.abc import Sequence
from typing import NamedTuple

from framehound.records.words import Passage
from framehound.store.database import Store
from framehound.store.words import add_passages


class Unheard(NamedTuple):
    """A video that the model of `version` has transcribed only up to `start`."""

    content: int
    version: int
    start: float
    duration: float


def unheard_videos(store: Store, version: int) -> list[Unheard]:
    rows = store.read(
        "SELECT id, :version, ifnull(heard_until, 0), ifnull(duration, 0) FROM contents"
        " LEFT JOIN transcripts ON content = id AND version = :version"
        " WHERE kind = 'video' AND complete IS NOT TRUE",
        {"version": version},
    )
    return [Unheard(*row) for row in rows]


def extend_transcript(
    store: Store, video: Unheard, passages: Sequence[Passage], until: float, complete: bool
) -> None:
    """Add what was heard from `video.start`. Starting from 0 replaces another model's words."""
    with store.writing() as connection:
        if video.start == 0:
            connection.execute(
                "DELETE FROM passages WHERE content = ? AND origin = 'sound'", [video.content]
            )
        add_passages(connection, video.content, "sound", passages)
        connection.execute(
            "REPLACE INTO transcripts VALUES (?, ?, ?, ?)",
            [video.content, video.version, until, complete],
        )
