"""`export`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from framehound.cli.export_options import (
    PANEL,
    CodecName,
    Export,
    ExportFormat,
    Force,
    Handles,
    Output,
)
from framehound.cli.options import LibraryFolder, path_argument
from framehound.library import Library
from framehound.records.exports import Aggregation, ExportChoices

commands = typer.Typer()


def _option(metavar: str, help: str, panel: str = PANEL) -> Any:
    return typer.Option(metavar=metavar, description=help, rich_help_panel=panel)


Length = Annotated[float | None, _option("SECONDS", "A summary's length. Default: a tenth.")]
Size = Annotated[int | None, _option("PIXELS", "The longer side of the frames shown or measured.")]
Rate = Annotated[str | None, _option("FPS", "The timeline's rate. Default: the video's.")]
Combination = Annotated[Aggregation, _option("NAME", "average, median or intersection.", "MPEG-7")]
Coefficients = Annotated[int, _option("N", "16, 32, 64, 128 or 256.", "MPEG-7")]
Discard = Annotated[int, _option("N", "Bit planes to drop: 0, 1, 2, 3, 4, 6 or 8.", "MPEG-7")]


@commands.command()
def export(
    files: Annotated[list[Path], path_argument("VIDEO", "Videos or pictures.")],
    output: Output,
    format: ExportFormat = None,
    force: Force = False,
    handles: Handles = 0,
    codec: CodecName = None,
    length: Length = None,
    size: Size = None,
    rate: Rate = None,
    aggregation: Combination = "average",
    coefficients: Coefficients = 256,
    discard: Discard = 0,
    folder: LibraryFolder = None,
) -> None:
    """Write a video's segments as an edit list, a storyboard, a summary, pictures or clips."""
    choices = ExportChoices(
        handles=handles,
        codec=codec,
        length=length,
        size=size,
        rate=rate,
        aggregation=aggregation,
        coefficients=coefficients,
        discard=discard,
    )
    with Library(folder) as library:
        Export(format, output, force, choices).write(library, files)
