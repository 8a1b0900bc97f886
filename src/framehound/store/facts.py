"""Contents by when and where they were taken."""

from framehound.records.words import Coordinates
from framehound.store.database import Store


def taken_times(store: Store) -> dict[int, str]:
    """Each content's ISO date and time. A sidecar's corrects the file's own."""
    rows = store.read("SELECT content, taken FROM facts WHERE taken IS NOT NULL ORDER BY path")
    return {row["content"]: row["taken"] for row in rows}


def taken_places(store: Store) -> dict[int, Coordinates]:
    """Each content's place. A sidecar's corrects the file's own."""
    rows = store.read(
        "SELECT content, latitude, longitude FROM facts WHERE latitude IS NOT NULL ORDER BY path"
    )
    return {content: Coordinates(*degrees) for content, *degrees in rows}


def field_texts(store: Store, field: str) -> list[tuple[int, str]]:
    """Each content's texts of one field, such as its camera."""
    rows = store.read("SELECT content, text FROM passages WHERE field = ?", [field])
    return [(content, text) for content, text in rows]
