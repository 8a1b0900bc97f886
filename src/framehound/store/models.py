"""The models that a library has chosen."""

from framehound.records.models import Model, Purpose
from framehound.store.database import Store
from framehound.store.settings import save_setting, setting


def chosen_model(store: Store, purpose: Purpose) -> Model | None:
    saved = setting(store, f"model:{purpose}")
    return Model(*saved) if saved else None


def choose_model(store: Store, purpose: Purpose, model: Model) -> None:
    save_setting(store, f"model:{purpose}", model)
