"""The options with which `export`, `search`, `locate` and `trace` write a file."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from framehound.cli.options import as_path
from framehound.cli.output import say, showing_progress
from framehound.library import Library
from framehound.records.errors import UsageError
from framehound.records.exports import FORMATS, ExportChoices, Result
from framehound.records.scope import Paths
from framehound.records.wording import counted

PANEL = "Export"

ExportFormat = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="F",
        description=f"{', '.join(FORMATS)}. Default: by the output's suffix.",
        rich_help_panel=PANEL,
    ),
]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        parser=as_path,
        description="The file to write; for keyframes and clips, a folder.",
        rich_help_panel=PANEL,
    ),
]
Force = Annotated[
    bool, typer.Option("--force", description="Replace an existing output.", rich_help_panel=PANEL)
]
Handles = Annotated[
    int,
    typer.Option(
        "--handles",
        metavar="FRAMES",
        description="Add this many frames before and after each range.",
        rich_help_panel=PANEL,
    ),
]
WholeShots = Annotated[
    bool,
    typer.Option(
        "--whole-shots",
        description="Widen each result to the cuts around it.",
        rich_help_panel=PANEL,
    ),
]
CodecName = Annotated[
    str | None,
    typer.Option(
        "--codec",
        metavar="NAME",
        description="For clips h264 (default) or prores; for keyframes jpeg (default) or png.",
        rich_help_panel=PANEL,
    ),
]


@dataclass(frozen=True)
class Export:
    """What a command line asks to have written: nothing, unless it names an output.

    `inputs` are the command's own files, such as examples, which must not be overwritten.
    """

    format: str | None
    output: Path | None
    force: bool
    choices: ExportChoices
    inputs: Paths = ()

    def check(self, library: Library) -> None:
        """Fail on a wrong option or a taken name before the command does its work."""
        if self.output is not None:
            library.check_export(
                self.format, self.output, force=self.force, inputs=self.inputs, **self.choices
            )
        elif self.format or self.force or any(self.choices.values()):
            raise UsageError("to export the results, name a file with --output")

    def write(self, library: Library, source: Paths | Iterable[Result]) -> None:
        if self.output is None:
            return
        with showing_progress() as on_progress:
            report = library.export(
                source,
                self.format,
                self.output,
                force=self.force,
                inputs=self.inputs,
                on_progress=on_progress,
                **self.choices,
            )
        for note in report.notes:
            say(note)
        if len(report.files) == 1:
            say(f"Wrote {report.files[0]}")
        elif report.files:
            say(f"Wrote {counted(len(report.files), 'file')} to {Path(report.files[0]).parent}")
