"""A summary video: excerpts of a video's scenes, or a reel of results."""

from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from framehound.export.cuts import Cut
from framehound.export.footage import Footage, Tally
from framehound.export.job import Job
from framehound.export.sources import Numbering
from framehound.export.text import length_text
from framehound.media.encoding import FOR_VIEWING, Encoding, open_writer
from framehound.media.frames import VideoFrame
from framehound.media.pictures import decode_thumbnail
from framehound.media.timing import frame_at
from framehound.media.traits import STEREO
from framehound.pixels.scale import fitted_size
from framehound.records.arrays import Floats, Pixels
from framehound.structure.summaries import Take, excerpt_lengths, excerpt_start

_DEFAULT_SIZE = 1920
_DEFAULT_SHARE, _DEFAULT_SHORTEST, _DEFAULT_LONGEST = 0.1, 10, 120
_FADE_SAMPLES = STEREO.sample_rate // 50  # Enough to prevent a click at a cut.
_LIVELY_CONTRAST = 40  # The deviation of a picture's samples from which it counts in full.
_TRANSITION_APPEAL = 0.01


class _Excerpt(NamedTuple):
    """`length` frames of the summary, which show a cut from `seconds` of its source on."""

    cut: Cut
    seconds: float
    length: int


def write_summary(job: Job) -> list[Path]:
    numbering, canvas = job.cuts.numbering, _canvas(job)
    excerpts = _choose_excerpts(job)
    sound = STEREO if any(each.cut.source.traits.sound for each in excerpts) else None
    traits = excerpts[0].cut.source.traits
    encoding = Encoding(FOR_VIEWING, numbering.rate, 1 / numbering.rate, sound, traits=traits)
    total = sum(each.length if each.cut.seconds else 1 for each in excerpts)
    tally = Tally("Encoding the summary", total, job.on_progress)
    with job.destination.file() as draft, open_writer(draft, encoding) as writer:
        for source, run in groupby(excerpts, lambda each: each.cut.source):
            with closing(Footage(source, 0, tally)) as footage:
                for excerpt in run:
                    faded = _FadedSound(excerpt, footage, numbering)
                    for picture in _pictures(excerpt, footage, numbering, canvas):
                        writer.add(picture, 1, faded.read)
    return [job.destination.path]


def _canvas(job: Job) -> tuple[int, int] | None:
    """The size to fit all pictures into, or None if one video's frames will do as they are."""
    cuts = job.cuts
    width, height = fitted_size(cuts.width, cuts.height, job.options.size or _DEFAULT_SIZE)
    first, *others = cuts.sources
    resized = (width, height) != (first.width, first.height)
    if others or resized or first.timeline is None or first.traits.hdr:
        return width + width % 2, height + height % 2
    return None


def _choose_excerpts(job: Job) -> list[_Excerpt]:
    cuts, numbering = job.decodable_cuts(), job.cuts.numbering
    by_scene = job.cuts.purpose == "segments"
    takes = [
        _scene_take(cut, job) if by_scene else Take(_length_of(cut, numbering), number)
        for number, cut in enumerate(cuts)
    ]
    available = sum(take.length for take in takes)
    seconds = job.options.length
    if seconds is not None and numbering.frames_in(seconds) > available:
        whole = length_text(float(available / numbering.rate))
        job.notes.append(f"There is only {whole} to show, so the summary is that long.")
    if seconds is None and by_scene:
        share = _DEFAULT_SHARE * float(available / numbering.rate)
        seconds = min(max(share, _DEFAULT_SHORTEST), _DEFAULT_LONGEST)
    total = available if seconds is None else max(1, numbering.frames_in(seconds))
    lengths = excerpt_lengths(takes, total, float(numbering.rate))

    scenes = {take.scene for take in takes}
    shown = {take.scene for take, length in zip(takes, lengths, strict=True) if length}
    if shown != scenes:
        noun = "scenes" if by_scene else "results"
        job.notes.append(f"Only {len(shown)} of {len(scenes)} {noun} fit; try a greater --length.")
    return [_excerpt(cut, n, numbering) for cut, n in zip(cuts, lengths, strict=True) if n]


def _scene_take(cut: Cut, job: Job) -> Take:
    """Black, titles on black and transitions come last."""
    segment = cut.segment
    contrast = float(decode_thumbnail(segment.thumbnail).std()) / _LIVELY_CONTRAST
    appeal = _TRANSITION_APPEAL if segment.kind != "shot" else min(max(contrast, 0.1), 1) ** 2
    scene = hash((cut.source.path, segment.scene))
    return Take(_length_of(cut, job.cuts.numbering), scene, segment.setup, appeal)


def _length_of(cut: Cut, numbering: Numbering) -> int:
    """At normal speed, which in a conform list need not be the cut's length on the record."""
    if cut.seconds is None:
        return len(cut.record)
    return max(1, numbering.frames_in(cut.seconds[1] - cut.seconds[0]))


def _excerpt(cut: Cut, length: int, numbering: Numbering) -> _Excerpt:
    if cut.seconds is None:
        return _Excerpt(cut, 0, length)
    whole = _length_of(cut, numbering)
    middle = round(whole * (cut.key_frame - cut.frames.start) / len(cut.frames))
    skipped = excerpt_start(0, whole, middle, length)
    return _Excerpt(cut, cut.seconds[0] + float(skipped / numbering.rate), length)


def _pictures(
    excerpt: _Excerpt, footage: Footage, numbering: Numbering, canvas: tuple[int, int] | None
) -> Iterator[VideoFrame | Pixels]:
    def picture(number: int) -> VideoFrame | Pixels:
        if canvas is None:
            return footage.frame(number)
        return _fitted(footage.rgb(number, max(canvas)), canvas)

    frames = excerpt.cut.frames
    if excerpt.cut.seconds is None:
        yield from [picture(frames.start)] * excerpt.length
        return
    for step in range(excerpt.length):
        # The middle of each period, which rounded timestamps cannot push into a neighbor.
        number = frame_at(footage.timeline, excerpt.seconds + (step + 0.5) / numbering.rate)
        yield picture(min(number, frames[-1]))


def _fitted(rgb: Pixels, size: tuple[int, int]) -> Pixels:
    if rgb.shape[1::-1] == size:
        return rgb
    return np.asarray(ImageOps.pad(Image.fromarray(rgb), size, Image.Resampling.BILINEAR))


class _FadedSound:
    """An excerpt's sound, which swells and dies away too quickly to be heard doing so."""

    def __init__(self, excerpt: _Excerpt, footage: Footage, numbering: Numbering) -> None:
        self._total = round(excerpt.length / numbering.rate * STEREO.sample_rate)
        self._played = 0
        self._track = footage.soundtrack(STEREO) if footage.source.traits.sound else None
        if self._track:
            self._track.move_to(excerpt.seconds)

    def read(self, count: int) -> Floats:
        if self._track is None:
            return np.zeros((STEREO.channels, count), np.float32)
        places = np.arange(self._played, self._played + count)
        gain = np.clip(np.minimum(places, self._total - places) / _FADE_SAMPLES, 0, 1)
        self._played += count
        return self._track.read(count) * gain.astype(np.float32)
