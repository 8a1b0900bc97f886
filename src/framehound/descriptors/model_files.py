"""Finding a pretrained model's files, and downloading them once."""

import hashlib
import json
import logging
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from framehound.records.errors import FramehoundError
from framehound.records.models import Model, Purpose
from framehound.records.progress import OnProgress, Progress, ignore_progress
from framehound.records.scope import absolute

INSTALL_ADVICE = 'install the semantic extra, with pip install ".[semantic]" in the source folder'

_KINDS = {"meaning": ("siglip", "clip"), "speech": ("whisper",)}
_SETTINGS = ("*.json", "*.txt", "*.model")
_WEIGHTS = ("model.safetensors", "model-*.safetensors", "pytorch_model.bin", "pytorch_model-*.bin")
_HASHED_BYTES = 1 << 20

log = logging.getLogger(__name__)


def has_runtime() -> bool:
    """Whether the `semantic` extra is installed."""
    return all(find_spec(package) for package in ("torch", "transformers"))


def find_model(name: str, purpose: Purpose, on_progress: OnProgress = ignore_progress) -> Model:
    """The model in the folder `name`, or else the one of that name on huggingface.co."""
    _require_runtime(name)
    model = _folder_or_download(name, on_progress)
    try:
        kind = json.loads((model_folder(model) / "config.json").read_bytes()).get("model_type")
    except (OSError, ValueError) as error:
        raise FramehoundError(f"the model {name} has no readable config.json") from error
    if kind not in _KINDS[purpose]:
        wanted = " or ".join(_KINDS[purpose])
        raise FramehoundError(f"{purpose} needs a {wanted} model, and {name} is a {kind} model")
    return model


def model_folder(model: Model, on_progress: OnProgress = ignore_progress) -> Path:
    """Where exactly this model lies. It needs the network only if the files are gone."""
    _require_runtime(model.name)
    if not model.is_folder:
        return _cached(*model) or _download(*model, on_progress)
    folder = Path(model.name)
    if _weights_hash(folder) != model.revision:
        raise FramehoundError(
            f"the model in {folder} has changed since this library used it: "
            "put the old one back, or name the folder again after `framehound index --with`"
        )
    return folder


def _folder_or_download(name: str, on_progress: OnProgress) -> Model:
    folder = Path(absolute(name))
    if folder.is_dir() or Path(name).is_absolute():
        return Model(str(folder), _weights_hash(folder))
    try:
        return Model(name, _download(name, None, on_progress).name)
    except FramehoundError:
        if cached := _cached(name, None):
            return Model(name, cached.name)
        raise


def _require_runtime(name: str) -> None:
    if not has_runtime():
        raise FramehoundError(f"the model {name} needs PyTorch and Transformers: {INSTALL_ADVICE}")


def _weights_in(folder: Path) -> list[Path]:
    return sorted(path for pattern in _WEIGHTS for path in folder.glob(pattern))


def _weights_hash(folder: Path) -> str:
    """A hash of 32 blocks of each file, which is enough to tell a model from its fine-tuning."""
    if not (paths := _weights_in(folder)):
        raise FramehoundError(f"{folder} is not a model folder: it holds no model.safetensors")
    digest = hashlib.blake2b(digest_size=16)
    for path in paths:
        size = path.stat().st_size
        with path.open("rb") as file:
            for block in range(32):
                file.seek(max(size - _HASHED_BYTES, 0) * block // 31)
                digest.update(file.read(_HASHED_BYTES))
    return digest.hexdigest()


def _cached(name: str, revision: str | None) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    with suppress(ValueError):  # The name is not one that the hub allows.
        config = try_to_load_from_cache(name, "config.json", revision=revision)
        if isinstance(config, str) and _weights_in(Path(config).parent):
            return Path(config).parent
    return None


def _download(name: str, revision: str | None, on_progress: OnProgress) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        files = _needed_files(name, revision)
        total = sum(file.file_size for file in files if file.will_download)
        if total:
            log.warning("Downloading %s from huggingface.co, once: %.0f MB", name, total / 1e6)
        bar = _bar_class(Progress(f"Downloading {name}", 0, total, "bytes"), on_progress)
        paths = [
            hf_hub_download(name, file.filename, revision=file.commit_hash, tqdm_class=bar)
            for file in files
        ]
    except Exception as error:  # The hub's client raises its HTTP library's errors too.
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise FramehoundError(
            f"cannot get the model {name} from huggingface.co, and it is no folder here: {cause}"
        ) from error
    return Path(paths[0]).parent


def _needed_files(name: str, revision: str | None) -> list[Any]:
    """The settings, then one form of the weights: if those are there, the download has ended."""
    from huggingface_hub import snapshot_download

    silent = _bar_class(Progress("", 0, 0), ignore_progress)
    listed = snapshot_download(
        name,
        revision=revision,
        allow_patterns=[*_SETTINGS, *_WEIGHTS],
        ignore_patterns="*/*",
        dry_run=True,
        tqdm_class=silent,
    )
    safe = [file for file in listed if file.filename.endswith(".safetensors")]
    pickled = [file for file in listed if file.filename.endswith(".bin")]
    if not safe + pickled:
        raise ValueError("it has no weights for Transformers")
    return [file for file in listed if file not in safe + pickled] + (safe or pickled)


def _bar_class(start: Progress, on_progress: OnProgress) -> Any:
    """A tqdm class whose bars draw nothing, and add up to one Progress."""
    from tqdm import tqdm

    done = 0.0

    def __init__(self: Any, *arguments: Any, **options: Any) -> None:
        tqdm.__init__(self, *arguments, **options | {"disable": True})
        update(self, options.get("initial", 0))

    def update(self: Any, amount: float = 1) -> None:
        nonlocal done
        done += amount
        on_progress(Progress(start.task, done, start.total, start.unit))

    return type("Bar", (tqdm,), {"__init__": __init__, "update": update})
