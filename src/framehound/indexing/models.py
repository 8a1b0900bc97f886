"""The passes that run a pretrained model: `meaning` and `speech`."""

from framehound.descriptors.model_files import find_model
from framehound.indexing.meaning import fill_meaning
from framehound.indexing.speech import fill_speech
from framehound.records.models import DEFAULT_MODELS, Model, Purpose
from framehound.records.progress import OnProgress
from framehound.store.database import Store
from framehound.store.models import choose_model, chosen_model


def is_model_pass(name: str) -> bool:
    """Whether `name` is "meaning" or "speech", perhaps followed by "=MODEL"."""
    return name.partition("=")[0] in DEFAULT_MODELS


def fill_with_model(store: Store, name: str, on_progress: OnProgress) -> None:
    """Run the pass on all that it has not seen. A model that is named replaces the last one."""
    pass_name, _, model_name = name.partition("=")
    if pass_name == "meaning":
        fill_meaning(store, _model(store, "meaning", model_name, on_progress), on_progress)
    else:
        fill_speech(store, _model(store, "speech", model_name, on_progress), on_progress)


def _model(store: Store, purpose: Purpose, name: str, on_progress: OnProgress) -> Model:
    current = chosen_model(store, purpose)
    if current and (not name or (name == current.name and not current.is_folder)):
        return current
    model = find_model(name or DEFAULT_MODELS[purpose], purpose, on_progress)
    choose_model(store, purpose, model)
    return model
