"""`shots`."""

from pathlib import Path
from typing import Annotated

import typer

from framehound.cli.options import AsJson, LibraryFolder, path_argument
from framehound.cli.output import clock, print_json, print_table
from framehound.library import Library

commands = typer.Typer()


@commands.command()
def shots(
    video: Annotated[Path, path_argument("VIDEO", "A video or an animation.")],
    as_json: AsJson = False,
    folder: LibraryFolder = None,
) -> None:
    """List a video's shots and transitions, with their scenes. It need not be indexed."""
    with Library(folder) as library:
        segments = library.shots(video)
    if as_json:
        print_json(segments)
        return
    print_table(
        ["Scene", "Kind", "Start", "End", "Frames", "Key frames", "Set-up"],
        (
            [
                segment.scene,
                segment.kind,
                clock(segment.start),
                clock(segment.end),
                f"{segment.start_frame}-{segment.end_frame - 1}",
                " ".join(map(str, segment.key_frames)),
                segment.setup,
            ]
            for segment in segments
        ),
    )
