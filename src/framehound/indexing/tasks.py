"""What workers are asked to do.

Only workers import the analysis, and partial results travel between them as bytes, so the
process that writes the library loads none of the heavy libraries.

How a decoder hides damage depends on its threads, so a damaged video is read again on one.
"""

import pickle
from typing import TYPE_CHECKING, NamedTuple

from framehound.records.analysis import Analysis

if TYPE_CHECKING:
    from framehound.records.words import FileWords


class Finished(NamedTuple):
    analysis: Analysis
    words: "FileWords"


def start_file(path: str, threads: int) -> Finished | list[bytes]:
    """Analyze a picture or a short video, or split a long video into stretches."""
    from framehound.analysis.picture import analyze_picture
    from framehound.analysis.video import analyze_video
    from framehound.media.kinds import kind_of
    from framehound.media.video import plan_stretches

    if kind_of(path) == "picture":
        return _with_words(path, analyze_picture(path))
    stretches = plan_stretches(path)
    if len(stretches) == 1:
        analysis = analyze_video(path, threads)
        return _with_words(
            path, analyze_video(path) if analysis.damage and threads > 1 else analysis
        )
    return [pickle.dumps(stretch) for stretch in stretches]


def run_stretch(path: str, stretch: bytes, is_first: bool, threads: int) -> bytes:
    from framehound.analysis.video import analyze_stretch

    part = analyze_stretch(path, pickle.loads(stretch), is_first, threads)
    if part.log.damage and threads > 1:
        return run_stretch(path, stretch, is_first, 1)
    return pickle.dumps(part)


def finish_file(path: str, parts: list[bytes]) -> Finished:
    from framehound.analysis.video import join_stretches

    return _with_words(path, join_stretches(path, [pickle.loads(part) for part in parts]))


def _with_words(path: str, analysis: Analysis) -> Finished:
    from framehound.analysis.words import read_words

    return Finished(analysis, read_words(path, analysis.kind))
