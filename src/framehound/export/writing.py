"""Hand a job to the writer of its format. Those with heavy libraries are imported when used."""

from collections.abc import Callable
from pathlib import Path

from framehound.export.edl import edl_notes, edl_text
from framehound.export.fcpxml import fcpxml_text
from framehound.export.job import Job
from framehound.export.table import csv_text
from framehound.export.webvtt import vtt_text
from framehound.records.exports import EDIT_LISTS, PICTURE_SUFFIXES, Format

_VALID_WHEN_EMPTY = (*EDIT_LISTS, "csv", "vtt")


def write(format: Format, job: Job) -> list[Path]:
    """Write the export, and give the files that it consists of."""
    if not job.cuts.cuts and format.name not in _VALID_WHEN_EMPTY:
        job.notes.append("There is nothing to export, so nothing was written.")
        return []
    if format.name in EDIT_LISTS:
        job.notes.extend(
            f"{source.path} is offline, and is listed as having stereo sound."
            for source in job.cuts.sources
            if source.timeline is not None and not source.online
        )
    return _WRITERS[format.name](job)


def _write_edl(job: Job) -> list[Path]:
    job.notes.extend(edl_notes(job.cuts))
    return job.write_text(edl_text(job.cuts))


def _write_otio(job: Job) -> list[Path]:
    from framehound.export.otio import otio_text

    return job.write_text(otio_text(job.cuts))


def _write_storyboard(job: Job) -> list[Path]:
    from framehound.export.board import plan_board
    from framehound.export.storyboard_page import page_text

    if job.destination.path.suffix.lower() not in PICTURE_SUFFIXES:
        return job.write_text(page_text(plan_board(job)))
    from framehound.export.storyboard_picture import save_board

    with job.destination.file() as draft:
        save_board(plan_board(job), job.options.size, draft)
    return [job.destination.path]


def _write_mpeg7(job: Job) -> list[Path]:
    from framehound.export.mpeg7 import write_mpeg7

    return write_mpeg7(job)


def _write_summary(job: Job) -> list[Path]:
    from framehound.export.summary import write_summary

    return write_summary(job)


def _write_keyframes(job: Job) -> list[Path]:
    from framehound.export.media_files import write_keyframes

    return write_keyframes(job)


def _write_clips(job: Job) -> list[Path]:
    from framehound.export.media_files import write_clips

    return write_clips(job)


_WRITERS: dict[str, Callable[[Job], list[Path]]] = {
    "csv": lambda job: job.write_text(csv_text(job.cuts)),
    "edl": _write_edl,
    "otio": _write_otio,
    "fcpxml": lambda job: job.write_text(fcpxml_text(job.cuts)),
    "vtt": lambda job: job.write_text(vtt_text(job.cuts)),
    "mpeg7": _write_mpeg7,
    "storyboard": _write_storyboard,
    "summary": _write_summary,
    "keyframes": _write_keyframes,
    "clips": _write_clips,
}
