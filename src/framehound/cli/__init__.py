"""The command line: each command makes one call of `Library` and shows the result."""

import atexit
import gc
import sys
from typing import Annotated

import typer

from framehound.cli import (
    demo,
    evaluating,
    explaining,
    exporting,
    finding,
    grouping,
    indexing,
    searching,
    serving,
    structure,
    tagging,
)
from framehound.cli.output import guarded_output, say
from framehound.records.errors import FramehoundError, UsageError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for topic in (
    indexing,
    searching,
    serving,
    finding,
    grouping,
    evaluating,
    explaining,
    structure,
    exporting,
    tagging,
    demo,
):
    app.add_typer(topic.commands)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(version("framehound"))
        raise typer.Exit


@app.callback()
def framehound(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, description="Print the version.")
    ] = False,
) -> None:
    """Search your own videos and photos by what is in them."""


def main() -> None:
    # Imports make many objects and no garbage. Going through them, again at exit, costs 0.1 s.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    try:
        with guarded_output():
            app(prog_name="framehound")
    except FramehoundError as error:
        say(f"error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
