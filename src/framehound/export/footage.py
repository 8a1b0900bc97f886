"""Decode the cuts of a list, several at a time."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import cached_property
from itertools import groupby
from typing import TypeVar

from framehound.export.cuts import Cut
from framehound.export.sources import Source
from framehound.indexing.workers import core_count
from framehound.media.frames import VideoFrame
from framehound.media.pictures import read_picture
from framehound.media.seeking import FrameSource
from framehound.media.soundtrack import Soundtrack
from framehound.media.traits import SoundForm
from framehound.pixels.frame import RgbFrame
from framehound.records.arrays import Pixels
from framehound.records.progress import OnProgress, Progress
from framehound.records.timeline import Timeline

Outcome = TypeVar("Outcome")

_MOST_WORKERS = 8  # Each holds a decoder, and perhaps an encoder, with their frames.
_BATCHES_PER_WORKER = 4


class Footage:
    """One open source. `on_frame` is called for each frame or picture that it hands out."""

    def __init__(self, source: Source, threads: int, on_frame: Callable[[], None]) -> None:
        self.source, self.threads, self._on_frame = source, threads, on_frame
        self._resources = ExitStack()
        self._soundtracks: dict[SoundForm, Soundtrack] = {}

    def close(self) -> None:
        self._resources.close()

    @property
    def timeline(self) -> Timeline:
        assert self.source.timeline is not None, "a picture has no frames and no sound"
        return self.source.timeline

    def frame(self, number: int) -> VideoFrame:
        self._on_frame()
        return self._decoder.frame(number)

    def rgb(self, number: int, longest: int | None = None) -> Pixels:
        """A frame of a video, or a page of a picture."""
        if self.source.timeline is not None:
            return self.frame(number).rgb(longest)
        self._on_frame()
        return RgbFrame(read_picture(self.source.path, longest, number).rgb).rgb(longest)

    def soundtrack(self, form: SoundForm) -> Soundtrack:
        if form not in self._soundtracks:
            opened = closing(Soundtrack(self.source.path, self.timeline, form))
            self._soundtracks[form] = self._resources.enter_context(opened)
        return self._soundtracks[form]

    @cached_property
    def _decoder(self) -> FrameSource:
        decoder = FrameSource(self.source.path, self.timeline, self.threads)
        return self._resources.enter_context(decoder)


class Tally:
    """Counts frames for a progress listener, from any thread, and passes a stop on to them."""

    def __init__(self, task: str, total: int, on_progress: OnProgress) -> None:
        self._task, self._total, self._on_progress = task, total, on_progress
        self._done = 0
        self._lock = threading.Lock()
        self.stopped = False

    def __call__(self) -> None:
        if self.stopped:
            raise CancelledError
        with self._lock:
            self._done = min(self._done + 1, self._total)
            self._on_progress(Progress(self._task, self._done, self._total, "frames"))


def map_cuts(
    work: Callable[[Cut, Footage], Outcome], cuts: Sequence[Cut], tally: Tally
) -> list[Outcome]:
    """`work` for each cut, in order. Neighbors share a decoder, which so need not seek."""
    cores = core_count()
    workers = max(1, min(cores, _MOST_WORKERS, len(cuts)))
    failures: list[Exception] = []

    def run(batch: list[Cut]) -> list[Outcome]:
        try:
            with closing(Footage(batch[0].source, cores // workers, tally)) as footage:
                return [work(cut, footage) for cut in batch]
        except Exception as error:
            failures.append(error)
            tally.stopped = True
            return []

    with ThreadPoolExecutor(workers) as pool:
        try:
            batches = list(pool.map(run, _batches(cuts, workers * _BATCHES_PER_WORKER)))
        finally:
            tally.stopped = True  # An interrupt must not wait for the running batches.
    if failures:
        raise failures[0]
    return [outcome for batch in batches for outcome in batch]


def _batches(cuts: Sequence[Cut], count: int) -> Iterator[list[Cut]]:
    """Runs of one source, each with about 1 / `count` of all frames."""
    quota = sum(len(cut.frames) for cut in cuts) / count
    for _, run in groupby(cuts, lambda cut: cut.source):
        batch: list[Cut] = []
        frames = 0
        for cut in run:
            if frames >= quota:
                yield batch
                batch, frames = [], 0
            batch.append(cut)
            frames += len(cut.frames)
        yield batch
