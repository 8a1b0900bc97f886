"""A summary of what the library holds."""

import os

from framehound.records.files import Problem, Status
from framehound.store.database import Store
from framehound.store.settings import roots, setting

_COUNTS = """
SELECT COUNT(*) FILTER (WHERE kind = 'video') AS videos,
       COUNT(*) FILTER (WHERE kind = 'picture') AS pictures,
       COUNT(*) FILTER (WHERE state = 'offline') AS offline,
       COALESCE(SUM(frames) FILTER (WHERE kind = 'video'), 0) AS frames,
       TOTAL(duration) AS duration,
       COALESCE(SUM(
           (SELECT COUNT(*) FROM segments WHERE content = contents.id AND kind = 'shot')
       ) FILTER (WHERE kind = 'video'), 0) AS shots
FROM files JOIN contents ON id = content WHERE state != 'deleted'
"""


def library_status(store: Store) -> Status:
    [counts] = store.read(_COUNTS)
    return Status(
        library=str(store.folder),
        roots=roots(store),
        excluded=setting(store, "exclude", []),
        problems=problems(store),
        **counts,
    )


def problems(store: Store) -> list[Problem]:
    """The files that could not be read, or only in part."""
    rows = store.read(
        "SELECT path, COALESCE(problem, 'partial: ' || damage) AS reason "
        "FROM files LEFT JOIN contents ON id = content "
        "WHERE problem IS NOT NULL OR (damage IS NOT NULL AND state != 'deleted') ORDER BY path"
    )
    return [Problem(os.fsdecode(path), reason) for path, reason in rows]
