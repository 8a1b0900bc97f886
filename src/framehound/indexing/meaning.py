"""The pass that embeds photos and key frames with the library's image-text model."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

import numpy as np

from framehound.descriptors.descriptor import Descriptor
from framehound.descriptors.meaning import meaning_descriptor, picture_encoder
from framehound.descriptors.model_files import model_folder
from framehound.indexing.views import View, views_of
from framehound.pixels.scale import shrink
from framehound.records.arrays import Floats, Pixels
from framehound.records.models import Model
from framehound.records.progress import OnProgress, Progress
from framehound.store.database import Store
from framehound.store.descriptions import undescribed, write_descriptions
from framehound.store.meanings import Part, write_parts

# Two key frames are the same if, at 64 x 36, they differ by no more than this.
_MEAN_DIFFERENCE, _LARGEST_DIFFERENCE = 2.0, 24
_REMEMBERED_LOOKS = 200


class _Look:
    """A picture to embed, and then its vector. Near-identical key frames of a file share one."""

    def __init__(self, rgb: Pixels) -> None:
        self.small = shrink(rgb, 64, 36).astype(np.int16)
        self.is_embedded = False
        self.vector: Floats = np.zeros(0, np.float32)

    def resembles(self, other: "_Look") -> bool:
        gaps = np.abs(self.small - other.small)
        return bool(gaps.max() <= _LARGEST_DIFFERENCE and gaps.mean() <= _MEAN_DIFFERENCE)


Batch = list[tuple[View, _Look]]


def fill_meaning(store: Store, model: Model, cores: int, on_progress: OnProgress) -> None:
    """Embed each segment that has no vector of `model`, with a commit after each batch."""
    row = meaning_descriptor(model)
    if not (waiting := undescribed(store, row)):
        return
    model_folder(model, on_progress)
    encoder = picture_encoder(model)
    done = 0
    on_progress(Progress("Embedding", done, len(waiting)))
    for batch in _batches(_with_looks(views_of(store, waiting, row)), encoder.batch_size):
        _embed(batch, partial(encoder, cores=cores), encoder.batch_size)
        done += _write(store, row, batch)
        on_progress(Progress("Embedding", done, len(waiting)))


def _with_looks(segments: Iterable[list[View]]) -> Iterator[Batch]:
    for _, of_one_file in groupby(segments, lambda views: views[0].content):
        seen: deque[_Look] = deque(maxlen=_REMEMBERED_LOOKS)
        for views in of_one_file:
            yield [(view, _look_of(view.rgb, seen)) for view in views]


def _look_of(rgb: Pixels, seen: deque[_Look]) -> _Look:
    look = _Look(rgb)
    if known := next(filter(look.resembles, reversed(seen)), None):
        return known
    seen.append(look)
    return look


def _batches(segments: Iterable[Batch], size: int) -> Iterator[Batch]:
    """Whole segments, so that a stop never leaves half of one."""
    batch: Batch = []
    for segment in segments:
        batch += segment
        if len(batch) >= size:
            yield batch
            batch = []
    if batch:
        yield batch


def _embed(batch: Batch, encode: Callable[[Sequence[Pixels]], Floats], size: int) -> None:
    new = list({look: view.rgb for view, look in batch[::-1] if not look.is_embedded}.items())
    for first in range(0, len(new), size):
        looks, pictures = zip(*new[first : first + size], strict=True)
        for look, vector in zip(looks, encode(pictures), strict=True):
            look.vector, look.is_embedded = vector, True


def _write(store: Store, row: Descriptor, batch: Batch) -> int:
    """Store the vectors, and return the number of segments."""
    mains = [(view.segment, row.description(look.vector)) for view, look in batch if not view.part]
    parts = [
        Part(view.segment, *view.part, row.encoding.encode(look.vector))
        for view, look in batch
        if view.part
    ]
    with store.writing() as connection:
        write_descriptions(connection, mains)
        write_parts(connection, row.version, parts)
    return len(mains)
