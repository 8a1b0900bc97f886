"""A folder of key frame pictures, or of frame-exact clips."""

import re
from fractions import Fraction
from pathlib import Path

import numpy as np
from PIL import Image

from framehound.export.cuts import Cut
from framehound.export.footage import Footage, Tally, map_cuts
from framehound.export.job import Job
from framehound.media.encoding import CODECS, Codec, Encoding, encodable, open_writer
from framehound.media.timing import time_of
from framehound.media.traits import STEREO
from framehound.records.arrays import Integers, Pixels
from framehound.records.timeline import Timeline

_LONGEST_STEM = 48  # Characters, of up to 4 bytes each, in a name of at most 255 bytes.
_NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*]')  # On Windows, and on most removable drives.


def write_keyframes(job: Job) -> list[Path]:
    cuts = job.decodable_cuts()
    suffix = ".png" if job.options.codec == "png" else ".jpg"
    stems = _stems(job)
    names = [_picture_name(stems, cut, key, suffix) for cut in cuts for key in cut.key_frames]

    with job.destination.folder(names) as drafts:

        def save(cut: Cut, footage: Footage) -> None:
            for key in cut.key_frames:
                name = _picture_name(stems, cut, key, suffix)
                _save_picture(footage.rgb(key, job.options.size), drafts / name)

        map_cuts(save, cuts, Tally("Saving key frames", len(names), job.on_progress))
    return [job.destination.path / name for name in names]


def write_clips(job: Job) -> list[Path]:
    """A picture among the hits is saved as a picture."""
    cuts = job.decodable_cuts()
    codec = CODECS[job.options.codec or "h264"]
    stems = _stems(job)
    names = [_clip_name(stems, cut, codec) for cut in cuts]

    with job.destination.folder(names) as drafts:

        def save(cut: Cut, footage: Footage) -> None:
            draft = drafts / _clip_name(stems, cut, codec)
            if cut.source.timeline is None:
                _save_picture(footage.rgb(cut.frames.start), draft)
            else:
                _save_clip(cut, footage, codec, draft)

        frames = sum(len(cut.frames) for cut in cuts)
        map_cuts(save, cuts, Tally("Encoding clips", frames, job.on_progress))
    return [job.destination.path / name for name in names]


def _save_picture(rgb: Pixels, path: Path) -> None:
    Image.fromarray(rgb).save(path, quality=92, compress_level=1)


def _save_clip(cut: Cut, footage: Footage, codec: Codec, path: Path) -> None:
    timeline, traits = footage.timeline, cut.source.traits
    time_base, lengths = _frame_lengths(timeline, cut.frames)
    sound = traits.sound and encodable(traits.sound)
    timecode = cut.timecode(cut.frames.start)
    encoding = Encoding(codec, timeline.rate, time_base, sound, timecode, traits, footage.threads)
    soundtrack = footage.soundtrack(sound or STEREO)
    soundtrack.move_to(time_of(timeline, cut.frames.start))
    with open_writer(path, encoding) as writer:
        for number, length in zip(cut.frames, lengths.tolist(), strict=True):
            writer.add(footage.frame(number), length, soundtrack.read)


def _frame_lengths(timeline: Timeline, frames: range) -> tuple[Fraction, Integers]:
    """A constant rate if the timestamps only round it, as Matroska's do; else the source's own."""
    ticks = timeline.ticks[frames.start : frames.stop + 1]
    periods = (ticks - ticks[0]) * float(timeline.time_base * timeline.rate)
    if np.all(np.abs(periods - np.arange(len(ticks))) < 0.25):
        return 1 / timeline.rate, np.ones(len(frames), np.int64)
    return timeline.time_base, np.diff(ticks)


def _stems(job: Job) -> dict[range, str]:
    """Names that sort in the list's order, by each cut's place in it."""
    digits = max(3, len(str(len(job.cuts.items))))
    return {
        cut.record: f"{number:0{digits}}_"
        + _NOT_IN_NAMES.sub("_", cut.source.name.rsplit(".", 1)[0][:_LONGEST_STEM])
        for number, cut in enumerate(job.cuts.items, 1)
        if isinstance(cut, Cut)
    }


def _picture_name(stems: dict[range, str], cut: Cut, frame: int, suffix: str) -> str:
    timecode = cut.timecode(frame)
    place = "" if timecode is None else f"_f{frame:06}"
    return f"{stems[cut.record]}{place}{suffix}"


def _clip_name(stems: dict[range, str], cut: Cut, codec: Codec) -> str:
    suffix = ".jpg" if cut.source.timeline is None else codec.suffix
    return _picture_name(stems, cut, cut.frames.start, suffix)
