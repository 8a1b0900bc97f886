"""Which pretrained model a library uses."""

import zlib
from pathlib import Path
from typing import Literal, NamedTuple

Purpose = Literal["meaning", "speech"]

DEFAULT_MODELS: dict[Purpose, str] = {
    "meaning": "google/siglip2-base-patch16-224",
    "speech": "openai/whisper-base",
}


class Model(NamedTuple):
    """A name on huggingface.co and its commit, or a folder and a hash of its weights."""

    name: str
    revision: str

    @property
    def is_folder(self) -> bool:
        return Path(self.name).is_absolute()

    @property
    def version(self) -> int:
        """The number under which its results are stored, apart from any other model's."""
        return zlib.crc32(self.revision.encode())
