"""What a picture shows, as a vector from a pretrained image-text model."""

import threading
from functools import lru_cache
from typing import TYPE_CHECKING

from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.encodings import Direction
from framehound.descriptors.model_files import model_folder
from framehound.records.arrays import Floats
from framehound.records.models import Model

if TYPE_CHECKING:
    from framehound.descriptors.encoders import PictureEncoder, TextEncoder

_loading = threading.Lock()


def meaning_descriptor(model: Model) -> Descriptor:
    """The descriptor of one model. Each model has its own version, so two are never compared."""
    return Descriptor(
        name="meaning",
        version=model.version,
        family="meaning",
        summary="What the picture shows, to a pretrained image-text model",
        describe=lambda rgb: picture_encoder(model)([rgb])[0],
        encoding=Direction(),
        distance="cosine",
        computed_on="request",
        longest=512,
        family_weight=1.0,
        blend_weight=3.0,
        typical_distance=0.39,
    )


def picture_encoder(model: Model) -> "PictureEncoder":
    """The model's picture half. It stays loaded."""
    with _loading:
        return _picture_encoder(model)


@lru_cache(maxsize=256)
def text_vector(model: Model, text: str) -> Floats:
    """The unit vector of `text`. Only the model's text half is loaded, and it stays loaded."""
    with _loading:
        encoder = _text_encoder(model)
    return encoder(text)


@lru_cache(maxsize=1)
def _picture_encoder(model: Model) -> "PictureEncoder":
    folder = model_folder(model)  # Says what to install, before the import would fail.
    from framehound.descriptors.encoders import PictureEncoder

    return PictureEncoder(folder)


@lru_cache(maxsize=1)
def _text_encoder(model: Model) -> "TextEncoder":
    folder = model_folder(model)
    from framehound.descriptors.encoders import TextEncoder

    return TextEncoder(folder)
