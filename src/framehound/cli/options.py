"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

LibraryFolder = Annotated[
    Path | None,
    typer.Option(
        "--library",
        metavar="DIR",
        help="The library's folder. Default: FRAMEHOUND_LIBRARY, else your data folder.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines instead of a table.")]
Within = Annotated[
    list[Path] | None, typer.Option("--in", metavar="PATH", help="Look only here. Repeatable.")
]
NotWithin = Annotated[
    list[Path] | None, typer.Option("--not-in", metavar="PATH", help="Leave this out. Repeatable.")
]
Jobs = Annotated[
    int | None, typer.Option("--jobs", min=1, metavar="N", help="Use at most N cores.")
]
