"""The extra analyses of `index --with`. Most runs have none, and then import none of them."""

from collections.abc import Sequence

from framehound.records.models import DEFAULT_MODELS
from framehound.records.progress import OnProgress
from framehound.store.database import Store
from framehound.store.models import chosen_model
from framehound.store.settings import remember, setting


def check_extras(names: Sequence[str]) -> None:
    """Refuse a name for `index --with` that means nothing."""
    if not names:
        return
    from framehound.descriptors.table import rows_named
    from framehound.indexing.models import is_model_pass

    for name in names:
        if not is_model_pass(name):
            rows_named(name)


def fill(store: Store, names: Sequence[str], cores: int, on_progress: OnProgress) -> None:
    """Bring up to date the families, descriptors and model passes named now or on earlier runs."""
    if not names and not _remembers_extras(store):
        return
    from framehound.descriptors.table import rows_named
    from framehound.indexing.describing import fill_segments
    from framehound.indexing.models import fill_with_models, is_model_pass
    from framehound.store.descriptions import undescribed

    for name in remember(store, "with", [name for name in names if not is_model_pass(name)]):
        rows = rows_named(name)
        for row in [*rows, *(row.shortlist[0] for row in rows if row.shortlist)]:
            fill_segments(store, row, undescribed(store, row), on_progress, cores)
    fill_with_models(store, names, cores, on_progress)


def _remembers_extras(store: Store) -> bool:
    return bool(setting(store, "with")) or any(chosen_model(store, p) for p in DEFAULT_MODELS)
