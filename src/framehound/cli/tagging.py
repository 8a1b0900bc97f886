"""`tag`: add, remove, list, import, export and suggest."""

from pathlib import Path
from typing import Annotated

import typer

from framehound.cli.options import AsJson, LibraryFolder
from framehound.cli.output import clock, print_json, print_table, say
from framehound.cli.searching import print_hits
from framehound.library import Library
from framehound.records.errors import FramehoundError
from framehound.records.wording import counted

tag = typer.Typer(no_args_is_help=True, description="Put your own keywords on files and shots.")
commands = typer.Typer()
commands.add_typer(tag, name="tag")

_TARGET_HELP = "A file, a folder, or VIDEO@TIME for the shot that shows then."

Keywords = Annotated[
    str,
    typer.Argument(metavar="KEYWORDS", description="One keyword, or several separated by commas."),
]
Targets = Annotated[list[str], typer.Argument(metavar="TARGET", description=_TARGET_HELP)]
Start = Annotated[
    str | None,
    typer.Option(metavar="TIME", description="Where a range starts, in seconds or timecode."),
]
End = Annotated[
    str | None, typer.Option(metavar="TIME", description="Where the range ends, exclusive.")
]


@tag.command()
def add(
    keywords: Keywords,
    targets: Targets,
    start: Start = None,
    end: End = None,
    folder: LibraryFolder = None,
) -> None:
    """Add keywords to files, shots or a range."""
    with Library(folder) as library:
        count = library.tag(targets, keywords, start=start, end=end)
    print(f"Added {counted(count, 'tag')}.")


@tag.command()
def remove(
    keywords: Keywords,
    targets: Targets,
    start: Start = None,
    end: End = None,
    folder: LibraryFolder = None,
) -> None:
    """Remove keywords from files, shots or a range."""
    with Library(folder) as library:
        count = library.untag(targets, keywords, start=start, end=end)
    print(f"Removed {counted(count, 'tag')}.")


@tag.command("list")
def list_(
    targets: Annotated[
        list[str] | None, typer.Argument(metavar="TARGET", description=_TARGET_HELP)
    ] = None,
    as_json: AsJson = False,
    folder: LibraryFolder = None,
) -> None:
    """Show all tags, or those of some files or shots."""
    with Library(folder) as library:
        tags = library.tags(targets or None)
    if as_json:
        print_json(tags)
    elif tags:
        rows = ((t.path, clock(t.start), clock(t.end), t.field, t.text) for t in tags)
        print_table(["Path", "Start", "End", "Field", "Text"], rows)
    else:
        say("No tags.")


@tag.command()
def suggest(
    keyword: Annotated[str, typer.Argument(metavar="KEYWORD")],
    top: Annotated[int, typer.Option(ge=1, metavar="N", description="How many to show.")] = 20,
    as_json: AsJson = False,
    folder: LibraryFolder = None,
) -> None:
    """Show what looks like the files and shots with a keyword, and lacks it."""
    with Library(folder) as library:
        hits = library.suggest_tags(keyword, top=top)
    if as_json:
        print_json(hits)
    else:
        print_hits(hits)


@tag.command("import")
def import_(
    catalog: Annotated[Path, typer.Argument(metavar="FILE.csv")], folder: LibraryFolder = None
) -> None:
    """Make a catalog searchable: a path column, optional in and out, and any others."""
    with Library(folder) as library:
        report = library.import_tags(catalog)
    for problem in report.problems:
        say(f"{catalog}, {problem}")
    if report.problems and not report.rows:
        raise FramehoundError(f"no row of {catalog} could be imported")
    skipped = f"; skipped {counted(len(report.problems), 'row')}" if report.problems else ""
    print(f"Added {counted(report.added, 'tag')} from {counted(report.rows, 'row')}{skipped}.")


@tag.command()
def export(
    output: Annotated[Path, typer.Argument(metavar="FILE.csv")],
    force: Annotated[
        bool, typer.Option("--force", description="Replace an existing file.")
    ] = False,
    folder: LibraryFolder = None,
) -> None:
    """Write all tags as a CSV file, to keep or to import elsewhere."""
    with Library(folder) as library:
        count = library.export_tags(output, force=force)
    print(f"Wrote {counted(count, 'tag')}.")
