"""The default image-text model, run as its documentation in Transformers shows, in 32 bits."""

import numpy as np
import torch
from PIL import Image
from transformers import AutoModel, AutoProcessor

from framehound.records.models import DEFAULT_MODELS


class Reference:
    def __init__(self):
        self.model = AutoModel.from_pretrained(DEFAULT_MODELS["meaning"], dtype=torch.float32)
        self.processor = AutoProcessor.from_pretrained(DEFAULT_MODELS["meaning"])

    def pictures(self, paths):
        def embed(batch):
            images = [Image.open(path).convert("RGB") for path in batch]
            return self.model.get_image_features(
                **self.processor(images=images, return_tensors="pt")
            )

        return unit_vectors(embed, paths)

    def texts(self, texts):
        def embed(batch):
            lowercase = [text.lower() for text in batch]
            options = {"padding": "max_length", "max_length": 64, "truncation": True}
            tokens = self.processor(text=lowercase, return_tensors="pt", **options)
            return self.model.get_text_features(**tokens)

        return unit_vectors(embed, texts)


def unit_vectors(embed, items, batch_size=8):
    with torch.no_grad():
        batches = [embed(items[at : at + batch_size]) for at in range(0, len(items), batch_size)]
    vectors = np.concatenate([batch.pooler_output.numpy() for batch in batches])
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
