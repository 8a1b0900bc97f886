"""The passes that run a pretrained model: `meaning` and `speech`."""

import logging
from collections.abc import Callable, Iterable

from framehound.descriptors.model_files import INSTALL_ADVICE, find_model, has_runtime
from framehound.indexing.meaning import fill_meaning
from framehound.indexing.speech import fill_speech
from framehound.records.models import DEFAULT_MODELS, Model, Purpose
from framehound.records.progress import OnProgress
from framehound.store.database import Store
from framehound.store.models import choose_model, chosen_model

_PASSES: dict[Purpose, Callable[[Store, Model, int, OnProgress], None]] = {
    "meaning": fill_meaning,
    "speech": fill_speech,
}

log = logging.getLogger(__name__)


def is_model_pass(name: str) -> bool:
    """Whether `name` is "meaning" or "speech", perhaps followed by "=MODEL"."""
    return name.partition("=")[0] in _PASSES


def fill_with_models(
    store: Store, names: Iterable[str], cores: int, on_progress: OnProgress
) -> None:
    """Run the passes among `names`, and those of earlier runs, on all that they have not seen."""
    asked = dict(name.partition("=")[::2] for name in names)
    for purpose in _PASSES:
        if purpose in asked:
            _choose(store, purpose, asked[purpose], on_progress)
    for purpose, fill in _PASSES.items():
        model = chosen_model(store, purpose)
        if model and (purpose in asked or has_runtime()):
            fill(store, model, cores, on_progress)
        elif model:
            log.warning("To keep this library's %s current, %s.", purpose, INSTALL_ADVICE)


def _choose(store: Store, purpose: Purpose, name: str, on_progress: OnProgress) -> None:
    """A model is remembered once its files are here. A folder's files may have changed."""
    current = chosen_model(store, purpose)
    if current is None or (name and (name != current.name or current.is_folder)):
        model = find_model(name or DEFAULT_MODELS[purpose], purpose, on_progress)
        choose_model(store, purpose, model)
