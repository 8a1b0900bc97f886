"""`locate`, `trace` and `duplicates`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from framehound.cli.export_options import (
    CodecName,
    Export,
    ExportFormat,
    Force,
    Handles,
    Output,
    WholeShots,
)
from framehound.cli.options import (
    AsJson,
    Jobs,
    LibraryFolder,
    NotWithin,
    Within,
    path_argument,
    scope_option,
)
from framehound.cli.output import (
    clock,
    offline_note,
    page_name,
    print_json,
    print_table,
    printable,
    say,
    showing_progress,
)
from framehound.library import Library
from framehound.records.errors import FramehoundError
from framehound.records.matches import Answer, Match, Occurrence, TracedStretch
from framehound.records.scope import absolute_paths
from framehound.records.wording import counted

commands = typer.Typer()


@commands.command()
def locate(
    stills: Annotated[list[Path], path_argument("STILL", "Pictures, or folders of them.")],
    exact: Annotated[
        bool,
        typer.Option("--exact", description="Also list the candidates of the intersection rule."),
    ] = False,
    within: Within = None,
    not_within: NotWithin = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
    folder: LibraryFolder = None,
    format: ExportFormat = None,
    output: Output = None,
    force: Force = False,
    handles: Handles = 0,
    whole_shots: WholeShots = False,
    codec: CodecName = None,
) -> None:
    """Find the file and frame that a still is from. A folder means all its pictures."""
    export = Export(
        format,
        output,
        force,
        {"handles": handles, "whole_shots": whole_shots, "codec": codec},
        stills,
    )
    with Library(folder) as library:
        export.check(library)
        with showing_progress() as on_progress:
            answers = []
            for answer in library.locate_all(
                stills,
                exact=exact,
                within=within or (),
                not_within=not_within or (),
                jobs=jobs,
                on_progress=on_progress,
            ):
                answers.append(answer)
                print_json([_answer_fields(answer)]) if as_json else _print_answer(answer)
        export.write(library, answers)
    if not answers:
        say("There are no pictures there.")
    elif all(answer.error for answer in answers):
        raise typer.Exit(1)


@commands.command()
def trace(
    clips: Annotated[list[Path], path_argument("CLIP", "Videos. They need not be indexed.")],
    within: Within = None,
    not_within: NotWithin = None,
    as_json: AsJson = False,
    folder: LibraryFolder = None,
    format: ExportFormat = None,
    output: Output = None,
    force: Force = False,
    handles: Handles = 0,
    whole_shots: WholeShots = False,
    codec: CodecName = None,
) -> None:
    """Find the sources that a clip or a finished edit was cut from."""
    export = Export(
        format,
        output,
        force,
        {"handles": handles, "whole_shots": whole_shots, "codec": codec},
        clips,
    )
    with Library(folder) as library:
        export.check(library)
        stretches: list[TracedStretch] = []
        read = 0
        for clip in absolute_paths(clips):
            try:
                with showing_progress() as on_progress:
                    traced = library.trace(
                        clip,
                        within=within or (),
                        not_within=not_within or (),
                        on_progress=on_progress,
                    )
            except FramehoundError as error:
                say(f"error: {error}")
                continue
            read += 1
            stretches += traced
            print_json(traced) if as_json else _print_edit(traced)
        if not read:
            raise typer.Exit(1)
        if not stretches:
            say("No source of this footage is in the library.")
        export.write(library, stretches)


@commands.command()
def duplicates(
    within: Within = None,
    not_within: NotWithin = None,
    against: Annotated[
        list[Path] | None, scope_option("--against", "List only what also lies here. Repeatable.")
    ] = None,
    as_json: AsJson = False,
    folder: LibraryFolder = None,
) -> None:
    """List copies and shared footage inside the library, the best copy first."""
    with Library(folder) as library, showing_progress() as on_progress:
        groups = library.duplicates(
            within=within or (),
            not_within=not_within or (),
            against=against or (),
            on_progress=on_progress,
        )
    if as_json:
        print_json(groups)
    elif groups:
        rows = (
            [None if rank else number, None if rank else clock(group.overlap), *_item_cells(item)]
            for number, group in enumerate(groups, 1)
            for rank, item in enumerate(group.items)
        )
        print_table(["Group", "Overlap", "Start", "End", "File", ""], rows)
    else:
        say("No duplicates.")


def _answer_fields(answer: Answer) -> dict[str, object]:
    optional = "error", "note", "candidates"
    return {k: v for k, v in asdict(answer).items() if v is not None or k not in optional}


def _print_answer(answer: Answer) -> None:
    outcome = "found" if answer.found else answer.error or "not found"
    print(printable(f"{answer.query}: {outcome}" + (f" ({answer.note})" if answer.note else "")))
    if answer.matches:
        headers = ["  Verdict", "Frame", "Time", "Timecode", "Score", "File", ""]
        print_table(headers, map(_match_cells, answer.matches))
    if answer.candidates is not None:
        print(f"  The intersection rule keeps {counted(len(answer.candidates), 'candidate')}.")
    if answer.candidates:
        rows = (
            [f"  {c.coefficient:.4f}", clock(c.start), clock(c.end), c.path]
            for c in answer.candidates
        )
        print_table(["  Coefficient", "Start", "End", "File"], rows)


def _match_cells(match: Match) -> list[object]:
    left, top, right, bottom = match.region
    notes = _notes(
        page_name(match.page),
        match.mirrored and "mirrored",
        match.rotation and f"turned by {match.rotation} degrees",
        match.region != (0, 0, 1, 1)
        and f"shows {left:.0%}-{right:.0%} across, {top:.0%}-{bottom:.0%} down",
        match.first_frame != match.last_frame
        and f"frames {match.first_frame}-{match.last_frame} fit as well",
        offline_note(match.offline),
    )
    cells = match.frame, clock(match.time), match.timecode, f"{match.score:.2f}", match.path
    return [f"  {match.verdict}", *cells, notes]


def _print_edit(stretches: Sequence[TracedStretch]) -> None:
    if stretches:
        print(printable(stretches[0].query))
        print_table(["In", "Out", "Source in", "Source out", "Source", ""], _edit_rows(stretches))


def _edit_rows(stretches: Sequence[TracedStretch]) -> Iterator[list[object]]:
    def gap(start: float, end: float) -> list[list[object]]:
        row: list[object] = [clock(start), clock(end), None, None, "(not in the library)", None]
        return [row] if end > start else []

    reached = 0.0
    for stretch in stretches:
        yield from gap(reached, stretch.query_start)
        notes = _notes(
            round(stretch.speed, 2) != 1 and f"{stretch.speed:.0%} speed",
            stretch.backward and "backward",
            stretch.mirrored and "mirrored",
            stretch.uncertainty and f"in point uncertain by {stretch.uncertainty:.2f} s",
            offline_note(stretch.offline),
        )
        times = stretch.query_start, stretch.query_end, stretch.start, stretch.end
        yield [*map(clock, times), stretch.path, notes]
        yield from ([None, "also", *_item_cells(other)] for other in stretch.others)
        reached = stretch.query_end
    yield from gap(reached, stretches[-1].query_duration)


def _item_cells(item: Occurrence) -> list[object]:
    notes = _notes(page_name(item.page), offline_note(item.offline))
    return [clock(item.start), clock(item.end), item.path, notes]


def _notes(*notes: object) -> str:
    return "; ".join(str(note) for note in notes if note)
