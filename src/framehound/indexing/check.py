"""Verifying a library: its database, and that every stored analysis can be read back."""

from framehound.descriptors.miniatures import decode_miniatures
from framehound.media.pictures import decode_thumbnail
from framehound.records.files import CheckReport, Problem
from framehound.records.progress import OnProgress, Progress
from framehound.store import checking
from framehound.store.contents import content_by_id, segments_of, timeline_of
from framehound.store.database import DATABASE_NAME, Store
from framehound.store.files import files_of
from framehound.store.footage import miniature_runs
from framehound.store.words import scrub_text_index

_DAMAGED = "its stored analysis is damaged; the next `framehound index` makes it again"


def check_library(store: Store, on_progress: OnProgress) -> CheckReport:
    """Find faults, and renew what is derived: damage inside a cache cannot be told from data."""
    store.drop_caches()
    if faults := checking.database_faults(store):
        database = str(store.folder / DATABASE_NAME)
        return CheckReport(False, 0, [Problem(database, fault) for fault in faults])
    contents, damaged = checking.content_ids(store), checking.incomplete_contents(store)
    for done, content in enumerate(contents):
        on_progress(Progress("Checking", done, len(contents)))
        if not _reads_back(store, content):
            damaged.add(content)
    with store.writing() as connection:
        checking.mark_for_analysis(connection, damaged)
        scrub_text_index(connection)
    paths = sorted(file.sighting.path for content in damaged for file in files_of(store, content))
    return CheckReport(not paths, len(contents), [Problem(path, _DAMAGED) for path in paths])


def _reads_back(store: Store, content_id: int) -> bool:
    if (content := content_by_id(store, content_id)) is None:
        return True
    try:
        for segment in segments_of(store, content.id):
            decode_thumbnail(segment.thumbnail)
        runs = miniature_runs(store, content.id, 0, content.frames)
        miniatures = sum(len(decode_miniatures(run)) for _, run in runs)
        timed = len(timeline_of(store, content.id)) if content.kind == "video" else content.frames
    except Exception:  # Each decoder has its own way to fail on damaged bytes.
        return False
    return miniatures == timed == content.frames
