"""`index`, `status`, `check` and `forget`."""

import os
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from framehound.cli.options import AsJson, Jobs, LibraryFolder, path_argument
from framehound.cli.output import clock, print_json, printable, say, showing_progress
from framehound.library import Library
from framehound.records.errors import FramehoundError
from framehound.records.files import IndexReport, Problem
from framehound.records.scope import Scope, absolute_paths
from framehound.records.wording import counted

commands = typer.Typer()


@commands.command()
def index(
    paths: Annotated[list[Path] | None, path_argument("PATH", "Files and folders.")] = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="PATTERN", description="Skip such names or paths, in later runs too."),
    ] = None,
    unexclude: Annotated[
        list[str] | None,
        typer.Option(metavar="PATTERN", description="Take back an earlier --exclude."),
    ] = None,
    with_: Annotated[
        list[str] | None,
        typer.Option(
            "--with",
            metavar="NAME",
            description="Add meaning, speech or a descriptor, in later runs too.",
        ),
    ] = None,
    cluster: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS", description="Analyze on the workers of this Dask scheduler."
        ),
    ] = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
    folder: LibraryFolder = None,
) -> None:
    """Add or refresh files and folders; without a path, all that were added before."""
    started = time.monotonic()
    with Library(folder) as library, showing_progress() as on_progress:
        try:
            report = library.index(
                paths or (),
                jobs=jobs,
                exclude=exclude or (),
                unexclude=unexclude or (),
                with_=with_ or (),
                cluster=cluster,
                on_progress=on_progress,
            )
        except KeyboardInterrupt:
            say("Stopped. The finished files are kept; run the command again to go on.")
            raise
        if not paths and not library.status().roots:
            say("Nothing has been added yet. Name a folder: framehound index FOLDER")
    for line in _problem_lines(report.problems):
        say(line)
    if as_json:
        print_json([report])
    else:
        print(f"{_summary(report)} in {time.monotonic() - started:.1f} s.")


@commands.command()
def status(as_json: AsJson = False, folder: LibraryFolder = None) -> None:
    """Show what the library holds."""
    with Library(folder) as library:
        held = library.status()
    if as_json:
        print_json([held])
        return
    lines = [
        f"Library   {held.library}",
        *(f"Folder    {root}" for root in held.roots),
        *(f"Excluded  {pattern}" for pattern in held.excluded),
        f"Videos    {held.videos:,} ({clock(held.duration)}, {counted(held.shots, 'shot')}, "
        f"{counted(held.frames, 'frame')})",
        f"Pictures  {held.pictures:,}",
        f"Offline   {held.offline:,}",
        f"Problems  {len(held.problems):,}",
        *(f"  {line}" for line in _problem_lines(held.problems)),
    ]
    print("\n".join(map(printable, lines)))


@commands.command()
def check(as_json: AsJson = False, folder: LibraryFolder = None) -> None:
    """Verify the library, and renew its caches."""
    with Library(folder) as library, showing_progress() as on_progress:
        report = library.check(on_progress=on_progress)
    if as_json:
        print_json([report])
    elif report.ok:
        print(f"The library is sound: {counted(report.contents, 'distinct file')} checked.")
    else:
        print("\n".join(map(printable, _problem_lines(report.faults))))
    if not report.ok:
        raise typer.Exit(1)


@commands.command()
def forget(
    paths: Annotated[list[Path], path_argument("PATH", "Files and folders.")],
    yes: Annotated[bool, typer.Option("--yes", description="Erase tags without asking.")] = False,
    folder: LibraryFolder = None,
) -> None:
    """Erase all trace of files or folders from the library. The files themselves stay."""
    with Library(folder) as library:
        if not yes and (tags := library.tags_lost_by_forgetting(paths)):
            warning = f"this also erases {counted(tags, 'tag')}"
            if not sys.stdin.isatty():
                raise FramehoundError(f"{warning}; add --yes to go ahead")
            typer.confirm(f"{warning.capitalize()}. Go ahead?", abort=True, err=True)
        count = library.forget(paths, erase_tags=True)
        still_added = Scope.of(roots) if (roots := library.status().roots) else ()
    print(f"Forgot {counted(count, 'file')}.")
    for path in absolute_paths(paths):
        if path in still_added and os.path.lexists(path):
            say(f"{path} lies in an added folder; `index` adds it again unless you --exclude it.")


def _problem_lines(problems: Iterable[Problem]) -> list[str]:
    return [f"{problem.path}: {problem.reason}" for problem in problems]


def _summary(report: IndexReport) -> str:
    others = {
        "moved or copied": report.recognized,
        "unchanged": report.unchanged,
        "deleted": report.deleted,
        "offline": report.offline,
        "with problems": len(report.problems),
    }
    details = ", ".join(f"{count:,} {what}" for what, count in others.items() if count)
    return f"Indexed {counted(report.analyzed, 'file')}" + (f" ({details})" if details else "")
