"""Loading a pretrained network onto the best processor that this computer has."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers

from framehound.records.errors import FramehoundError


def best_device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def fastest_type(device: str) -> Any:
    """16 bits where the hardware computes in them. Emulated, they are several times slower."""
    if device != "cpu":
        return torch.float16
    has_bfloat16 = getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)
    return torch.bfloat16 if has_bfloat16() else torch.float32


@contextmanager
def inference(cores: int | None = None) -> Iterator[None]:
    """Run networks without gradients, on at most `cores` cores."""
    threads = torch.get_num_threads()
    torch.set_num_threads(min(threads, cores or threads))
    try:
        with torch.inference_mode():
            yield
    finally:
        torch.set_num_threads(threads)


def load(kind: Any, folder: Path, **options: Any) -> Any:
    """A network, tokenizer or the like from `folder`. No code that comes with a model is run."""
    try:
        with _quietly():
            return kind.from_pretrained(
                folder, local_files_only=True, trust_remote_code=False, **options
            )
    except Exception as error:  # Each kind of file has its own library, with its own errors.
        cause = str(error).strip().partition("\n")[0]
        raise FramehoundError(f"cannot load the model in {folder}: {cause}") from error


@contextmanager
def _quietly() -> Iterator[None]:
    """Transformers would list every weight of the half that is left out."""
    logging = transformers.logging
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()
