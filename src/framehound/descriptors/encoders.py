"""The two halves of an image-text model, each of which loads without the other."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
import transformers

from framehound.descriptors.encodings import unit
from framehound.descriptors.runtime import best_device, fastest_type, inference, load
from framehound.records.arrays import Floats, Pixels


class _Architecture(NamedTuple):
    """The names of a half's class in Transformers, and of the output that holds its vector."""

    picture_class: str
    picture_output: str
    text_class: str
    text_output: str


_ARCHITECTURES = {
    "siglip": _Architecture(
        "SiglipVisionModel", "pooler_output", "SiglipTextModel", "pooler_output"
    ),
    "clip": _Architecture(
        "CLIPVisionModelWithProjection",
        "image_embeds",
        "CLIPTextModelWithProjection",
        "text_embeds",
    ),
}


class PictureEncoder:
    """From RGB pictures to unit vectors."""

    def __init__(self, folder: Path) -> None:
        config, architecture = _configuration(folder)
        self._output = architecture.picture_output
        self._prepare = load(transformers.AutoImageProcessor, folder)
        if config.vision_config.hidden_act == "gelu_pytorch_tanh":
            # It approximates GELU to 0.0005, and on a CPU takes four times as long as GELU itself.
            config.vision_config.hidden_act = "gelu"
        device = best_device()
        kind = getattr(transformers, architecture.picture_class)
        network = load(kind, folder, config=config.vision_config, dtype=fastest_type(device))
        self._network = network.to(device)
        self.batch_size = 8 if device == "cpu" else 32

    def __call__(self, pictures: Sequence[Pixels], cores: int | None = None) -> Floats:
        batch = self._prepare(
            list(pictures), input_data_format="channels_last", return_tensors="pt"
        )
        pixels = batch.pixel_values.to(self._network.device, self._network.dtype)
        with inference(cores):
            return _unit_rows(self._network(pixel_values=pixels)[self._output])


class TextEncoder:
    """From a text to a unit vector, which is near those of the pictures that it describes."""

    def __init__(self, folder: Path) -> None:
        config, architecture = _configuration(folder)
        self._output = architecture.text_output
        self._length = config.text_config.max_position_embeddings
        self._tokenize = load(transformers.AutoTokenizer, folder)
        # One short text is done on the CPU sooner than the weights are copied or converted.
        kind = getattr(transformers, architecture.text_class)
        self._network = load(kind, folder, config=config.text_config, dtype=torch.float32)
        self._lock = threading.Lock()

    def __call__(self, text: str) -> Floats:
        # SigLIP was trained on lowercase text, padded to its full length, and needs both.
        with self._lock, inference():
            tokens = self._tokenize(
                [text.lower()],
                padding="max_length",
                truncation=True,
                max_length=self._length,
                return_tensors="pt",
            )
            vector: Floats = _unit_rows(self._network(input_ids=tokens.input_ids)[self._output])[0]
        return vector


def _configuration(folder: Path) -> tuple[Any, _Architecture]:
    config = load(transformers.AutoConfig, folder)
    if hasattr(config, "projection_dim"):  # CLIP keeps it outside its halves' settings.
        for half in (config.vision_config, config.text_config):
            half.projection_dim = config.projection_dim
    return config, _ARCHITECTURES[config.model_type]


def _unit_rows(vectors: Any) -> Floats:
    return unit(vectors.float().cpu().numpy())
