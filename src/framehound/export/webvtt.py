"""A cut list as WebVTT chapters."""

import html
from collections.abc import Iterator
from typing import NamedTuple

from framehound.export.cuts import Cut, CutList


class _Chapter(NamedTuple):
    start: float
    end: float
    title: str


def vtt_text(cuts: CutList) -> str:
    """Chapters for the one video that the cuts are from, or else for the list's own timeline."""
    in_one_video = cuts.purpose != "conform" and len(cuts.sources) == 1 and cuts.cuts[0].seconds
    chapters = sorted(_in_source(cuts)) if in_one_video else _on_record(cuts)
    cues = (
        f"{number}\n{_stamp(start)} --> {_stamp(end)}\n{html.escape(title, quote=False)}\n"
        for number, (start, end, title) in enumerate(chapters, 1)
    )
    return "\n".join(["WEBVTT\n", *cues])


def _in_source(cuts: CutList) -> Iterator[_Chapter]:
    for cut in cuts.cuts:
        scene = f"Scene {cut.segment.scene}: " if cuts.purpose == "segments" else ""
        if cut.seconds:
            yield _Chapter(*cut.seconds, scene + cut.label)


def _on_record(cuts: CutList) -> Iterator[_Chapter]:
    origin, rate = cuts.numbering.origin, float(cuts.numbering.rate)
    for item in cuts.timed_items:
        start, end = ((count - origin) / rate for count in (item.record.start, item.record.stop))
        yield _Chapter(start, end, _title(item) if isinstance(item, Cut) else "No source found")


def _title(cut: Cut) -> str:
    timecode = cut.timecode(cut.frames.start)
    return f"{cut.label}: {cut.source.name}" + (f" at {timecode}" if timecode else "")


def _stamp(seconds: float) -> str:
    minutes, milliseconds = divmod(round(1000 * seconds), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
