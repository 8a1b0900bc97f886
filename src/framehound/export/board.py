"""What a storyboard shows, whether it becomes a page or a picture."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
from PIL import Image

from framehound.export.cuts import Cut, CutList
from framehound.export.footage import Footage, Tally, map_cuts
from framehound.export.job import Job
from framehound.export.text import length_text, rate_text
from framehound.media.pictures import decode_thumbnail
from framehound.records.arrays import Pixels
from framehound.records.wording import counted

THUMBNAIL_SIZE = 256

_NARROWEST, _WIDEST = 9 / 16, 2.4


@dataclass(frozen=True)
class Panel:
    """A picture with two lines below it: title and timecode, then note and length."""

    webp: bytes
    title: str
    timecode: str
    note: str = ""
    length: str = ""
    badge: str = ""


@dataclass(frozen=True)
class Section:
    title: str
    detail: str
    seconds: float
    panels: list[Panel]

    @property
    def color(self) -> tuple[int, int, int]:
        """The mean color of the middle picture."""
        rgb = decode_thumbnail(self.panels[len(self.panels) // 2].webp)
        red, green, blue = np.rint(rgb[::4, ::4].mean(axis=(0, 1))).astype(int).tolist()
        return red, green, blue


@dataclass(frozen=True)
class Board:
    title: str
    detail: str
    aspect: float
    sections: list[Section]


# A cut's pictures by frame number.
_Pictures = dict[int, bytes]


def plan_board(job: Job) -> Board:
    """A video's shots by scene, or results in their order."""
    cuts = job.cuts
    aspect = min(max(cuts.width / cuts.height, _NARROWEST), _WIDEST)
    if cuts.purpose == "segments" and all(source.timeline for source in cuts.sources):
        return Board(cuts.title, _describe_videos(cuts), aspect, list(_scenes(job)))
    shown = [replace(cut, key_frames=(cut.key_frame,)) for cut in cuts.cuts]
    panels = [
        _result_panel(cut, pictures, cuts)
        for cut, pictures in zip(shown, _fetch_pictures(shown, job), strict=True)
    ]
    noun = "event" if cuts.purpose == "conform" else "result"
    detail = f"{counted(len(panels), noun)} from {counted(len(cuts.sources), 'file')}"
    return Board(cuts.title, detail, aspect, [Section("", "", 0, panels)])


def _scenes(job: Job) -> Iterator[Section]:
    """A transition gets no picture of its own, but a badge on the shot that it leads to."""
    cuts = job.cuts
    leads = {cut.record.stop: cut for cut in cuts.cuts if cut.segment.kind != "shot"}
    scenes = [list(run) for _, run in groupby(cuts.cuts, lambda c: (c.source, c.segment.scene))]
    shots = [[cut for cut in scene if cut.segment.kind == "shot"] or scene for scene in scenes]
    pictures = iter(_fetch_pictures([cut for scene in shots for cut in scene], job))
    for scene, its_shots in zip(scenes, shots, strict=True):
        first = scene[0]
        seconds = float(sum(len(cut.record) for cut in scene) / cuts.numbering.rate)
        details = [counted(len(its_shots), "shot"), length_text(seconds)]
        details += [first.source.name] if len(cuts.sources) > 1 else []
        panels = [
            panel
            for cut in its_shots
            for panel in _shot_panels(cut, next(pictures), leads.get(cut.record.start))
        ]
        yield Section(f"Scene {first.segment.scene}", " · ".join(details), seconds, panels)


def _shot_panels(cut: Cut, pictures: _Pictures, lead: Cut | None) -> Iterator[Panel]:
    first, *later = sorted(pictures)
    note = "" if cut.segment.setup is None else f"Set-up {cut.segment.setup}"
    badge = f"{lead.segment.kind} {_length(lead)}" if lead and lead.source is cut.source else ""
    timecode = cut.timecode(cut.frames.start) or ""
    yield Panel(pictures[first], cut.label, timecode, note, _length(cut), badge)
    for frame in later:
        yield Panel(pictures[frame], f"{cut.label}, later", cut.timecode(frame) or "")


def _result_panel(cut: Cut, pictures: _Pictures, cuts: CutList) -> Panel:
    [webp] = pictures.values()
    note, score = cut.label, cut.facts.get("score")
    if cuts.purpose == "conform":
        note += f" at {cuts.numbering.timecode(cut.record.start)}"
    elif isinstance(score, float):
        note += f" · score {score:.2f}"
    changes = [f"{cut.speed:.0%} speed"] * (cut.speed != 1) + ["mirrored"] * cut.mirrored
    timecode = cut.timecode(cut.frames.start) or ""
    return Panel(webp, cut.source.name, timecode, note, _length(cut), ", ".join(changes))


def _fetch_pictures(cuts: list[Cut], job: Job) -> list[_Pictures]:
    """The library's thumbnails where they will do, or must because the file is offline."""
    size = job.options.size

    def fetch(cut: Cut, footage: Footage) -> _Pictures:
        stored = {cut.segment.key_frame: cut.segment.thumbnail}
        if not cut.source.online:
            return stored
        return {
            key: stored[key]
            if key in stored and size is None
            else _webp(footage.rgb(key, size or THUMBNAIL_SIZE))
            for key in cut.key_frames
        }

    total = sum(len(cut.key_frames) - (size is None) for cut in cuts)
    return map_cuts(fetch, cuts, Tally("Fetching key frames", max(total, 1), job.on_progress))


def _webp(rgb: Pixels) -> bytes:
    stored = io.BytesIO()
    Image.fromarray(rgb).save(stored, "WEBP", quality=80, method=1)
    return stored.getvalue()


def _describe_videos(cuts: CutList) -> str:
    kinds = [cut.segment.kind for cut in cuts.cuts]
    transitions = len(kinds) - kinds.count("shot")
    facts = [
        length_text(float(cuts.length / cuts.numbering.rate)),
        counted(len(cuts.scene_openers), "scene"),
        counted(kinds.count("shot"), "shot"),
        *([counted(transitions, "gradual transition")] if transitions else []),
    ]
    if len(cuts.sources) == 1:
        facts.append(f"{cuts.width} × {cuts.height} at {rate_text(cuts.numbering.rate)} fps")
    return " · ".join(facts)


def _length(cut: Cut) -> str:
    return "" if cut.seconds is None else length_text(cut.seconds[1] - cut.seconds[0])
