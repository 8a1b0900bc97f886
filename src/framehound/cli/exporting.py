"""`export`."""

from pathlib import Path
from typing import Annotated

import typer

from framehound.cli.export_options import CodecName, Export, ExportFormat, Force, Handles, Output
from framehound.cli.options import LibraryFolder
from framehound.library import Library
from framehound.records.exports import Aggregation, ExportChoices

commands = typer.Typer()


@commands.command()
def export(
    files: Annotated[list[Path], typer.Argument(metavar="VIDEO...", help="Videos or pictures.")],
    output: Output,
    format: ExportFormat = None,
    force: Force = False,
    handles: Handles = 0,
    codec: CodecName = None,
    length: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="A summary's length. Default: a tenth of the video."),
    ] = None,
    size: Annotated[
        int | None,
        typer.Option(metavar="PIXELS", help="The longer side of the frames shown or measured."),
    ] = None,
    rate: Annotated[
        str | None, typer.Option(metavar="FPS", help="The timeline's rate. Default: the video's.")
    ] = None,
    aggregation: Annotated[
        Aggregation, typer.Option(help="MPEG-7: how a segment's histograms are combined.")
    ] = "average",
    coefficients: Annotated[
        int, typer.Option(metavar="N", help="MPEG-7: 16, 32, 64, 128 or 256.")
    ] = 256,
    discard: Annotated[
        int, typer.Option(metavar="N", help="MPEG-7: bit planes to drop: 0, 1, 2, 3, 4, 6 or 8.")
    ] = 0,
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
