"""Why the library holds nothing of a file."""

import os

from framehound.records.files import Sighting
from framehound.store.database import Store
from framehound.store.files import is_unchanged


def problem_at(store: Store, path: str) -> str | None:
    """None unless the file was tried as it is now, and gave no picture."""
    query = (
        "SELECT size, modified_ns, problem FROM files "
        "WHERE path = ? AND (content IS NULL OR problem IS NOT NULL)"
    )
    for size, modified_ns, problem in store.read(query, [os.fsencode(path)]):
        if is_unchanged(Sighting(path, size, modified_ns)):
            return str(problem or "it holds no picture")
    return None
