"""Options that several commands share."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from framehound.cli.output import say
from framehound.records.scope import absolute_paths


def as_path(text: str) -> Path:
    """Typer's own conversion would refuse a whole command for one file that cannot be read."""
    if not text:  # A shell variable that is not set must not mean the current folder.
        raise typer.BadParameter("a path cannot be empty")
    return Path(text)


def path_argument(metavar: str, description: str) -> Any:
    return typer.Argument(metavar=metavar, parser=as_path, description=description)


def scope_option(name: str, description: str) -> Any:
    return typer.Option(
        name, metavar="PATH", parser=as_path, callback=_name_the_absent, description=description
    )


def _name_the_absent(paths: list[Path] | None) -> list[Path] | None:
    """A misspelled path would change the results in silence. An unplugged one is no mistake."""
    for path in absolute_paths(paths or ()):
        if not os.path.lexists(path):
            say(f"warning: {path} is not there; only offline files can match it")
    return paths


LibraryFolder = Annotated[
    Path | None,
    typer.Option(
        "--library",
        metavar="DIR",
        parser=as_path,
        description="The library's folder. Default: FRAMEHOUND_LIBRARY, else your data folder.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", description="Print JSON Lines instead of a table.")]
Within = Annotated[list[Path] | None, scope_option("--in", "Look only here. Repeatable.")]
NotWithin = Annotated[list[Path] | None, scope_option("--not-in", "Leave this out. Repeatable.")]
Jobs = Annotated[
    int | None, typer.Option("--jobs", ge=1, metavar="N", description="Use at most N cores.")
]
