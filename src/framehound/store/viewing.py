"""What lists of files and the player read."""

import os

from framehound.records.analysis import ContentKind
from framehound.records.viewing import Cover, Note, Panel
from framehound.store.database import Store
from framehound.store.files import UNDER, under

# A video is shown by its most detailed thumbnail, which is rarely a title or a black frame.
_COVERS = """
SELECT path, key, kind, frames, duration,
       (SELECT COUNT(*) FROM segments WHERE content = page.id AND kind = 'shot'),
       (SELECT key_frame FROM segments JOIN thumbnails ON segment = segments.id
        WHERE content = page.id
        ORDER BY kind = 'shot' DESC, IIF(kind = 'picture', key_frame, -length(webp)) LIMIT 1),
       state = 'offline'
FROM (SELECT path, id, key, kind, frames, duration, state
      FROM files CROSS JOIN contents ON id = content
      WHERE state != 'deleted' AND kind = IFNULL(:kind, kind) AND state = IFNULL(:state, state)
      ORDER BY path LIMIT :top OFFSET :offset) AS page
ORDER BY path
"""


def covers(
    store: Store, kind: ContentKind | None, only_offline: bool, top: int, offset: int
) -> list[Cover]:
    state = "offline" if only_offline else None
    rows = store.read(_COVERS, {"kind": kind, "state": state, "top": top, "offset": offset})
    return [
        Cover(os.fsdecode(path), key, its_kind, frames, duration, shots, frame, bool(offline))
        for path, key, its_kind, frames, duration, shots, frame, offline in rows
    ]


def panels_of(store: Store, content: int) -> list[Panel]:
    rows = store.read(
        "SELECT kind, start_frame, end_frame, key_frame, scene FROM segments "
        "WHERE content = ? ORDER BY start_frame",
        [content],
    )
    return [Panel(*row) for row in rows]


def notes_of(store: Store, content: int) -> list[Note]:
    """When a content was taken, and all its words but the user's tags and its path's names."""
    rows = store.read(
        "SELECT 'taken', taken, NULL, NULL FROM facts WHERE content = :id AND taken IS NOT NULL "
        "UNION SELECT field, text, start_time, end_time FROM passages WHERE content = :id "
        "AND origin != 'user' AND field NOT IN ('name', 'folder') ORDER BY 3, 1",
        {"id": content},
    )
    return [Note(*row) for row in rows]


def segment_keyed_at(store: Store, content: int, frame: int) -> int | None:
    """The segment whose key frame, or page, this is."""
    query = "SELECT id FROM segments WHERE content = ? AND key_frame = ?"
    return next((int(row[0]) for row in store.read(query, [content, frame])), None)


def has_files_under(store: Store, folder: str) -> bool:
    return bool(store.read(f"SELECT 1 FROM files WHERE {UNDER} LIMIT 1", under(folder)))


def keywords(store: Store, most: int) -> list[str]:
    """The user's keywords, the most used first."""
    rows = store.read(
        "SELECT text FROM passages WHERE origin = 'user' AND field = 'tag' "
        "GROUP BY text ORDER BY COUNT(*) DESC, text LIMIT ?",
        [most],
    )
    return [row[0] for row in rows]
