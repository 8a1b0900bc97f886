"""Options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

import typer

from framehound.cli.output import say
from framehound.records.scope import absolute_paths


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
        description="The library's folder. Default: FRAMEHOUND_LIBRARY, else your data folder.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", description="Print JSON Lines instead of a table.")]
Within = Annotated[
    list[Path] | None,
    typer.Option(
        "--in", metavar="PATH", callback=_name_the_absent, description="Look only here. Repeatable."
    ),
]
NotWithin = Annotated[
    list[Path] | None,
    typer.Option(
        "--not-in",
        metavar="PATH",
        callback=_name_the_absent,
        description="Leave this out. Repeatable.",
    ),
]
Jobs = Annotated[
    int | None, typer.Option("--jobs", ge=1, metavar="N", description="Use at most N cores.")
]
