"""`demo`."""

import shlex
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Annotated

import typer

from framehound.cli.output import say

commands = typer.Typer()


@commands.command()
def demo(
    context: typer.Context,
    serve: Annotated[
        bool | None,
        typer.Option("--serve/--no-serve", description="End in the web app. Default: ask."),
    ] = None,
    folder: Annotated[
        Path | None,
        typer.Option("--library", metavar="DIR", description="Left alone: the demo makes its own."),
    ] = None,
) -> None:
    """Make a short film, index it in a temporary library, and search it."""
    from framehound.demo.footage import STILL_FRAME, make_footage

    def show(remark: str, *arguments: str) -> None:
        print(f"\n# {remark}\n$ framehound {shlex.join(arguments)}", flush=True)
        program = context.find_root().command
        program.main([*arguments, "--library", "library"], standalone_mode=False)

    say("Making a film from sample photos. A first run also compiles, which takes a minute.")
    with tempfile.TemporaryDirectory(prefix="framehound-demo-") as scratch, chdir(scratch):
        footage = make_footage(Path())
        still, film = str(footage.still), str(footage.film)
        show("Index a folder with the film and two photos.", "index", str(footage.collection))
        show("The film's shots.", "shots", film)
        show(f"Frame {STILL_FRAME}, cropped, mirrored and captioned.", "locate", still)
        show("What looks like it?", "search", "--like", still, "--top", "4")
        show("Which parts of the film does a trailer use?", "trace", str(footage.trailer))
        if serve is None and sys.stdin.isatty():
            serve = typer.confirm("\nOpen the web app on this library?", default=True)
        if serve:
            show(f"Try dropping {Path(still).resolve()} on the page.", "serve")
        else:
            print("\nTo explore this library in the web app: framehound demo --serve")
