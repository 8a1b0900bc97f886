"""`serve`."""

import signal
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from framehound.cli.options import Jobs, LibraryFolder, path_argument
from framehound.cli.output import say
from framehound.library import Library
from framehound.records.errors import FramehoundError
from framehound.records.files import IndexReport
from framehound.records.scope import absolute
from framehound.records.wording import counted

commands = typer.Typer()


@commands.command()
def serve(
    paths: Annotated[
        list[Path] | None, path_argument("PATH", "Files and folders to index.")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(ge=0, le=65535, metavar="N", description="Default: 8417, or else a free one."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", description="Only print the address.")
    ] = False,
    jobs: Jobs = None,
    folder: LibraryFolder = None,
) -> None:
    """Open the web app, and index behind it; without a path, all that were added before."""
    from framehound.web.server import Server

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), Library(folder) as library:
        _check_paths(library, paths or [])
        with Server(library, port) as server:
            print(server.address, flush=True)
            say("Framehound is at this address. Press Ctrl-C to stop it.")
            if not no_browser:
                # Some launchers wait until the browser ends.
                threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
            # On the main thread, Ctrl-C ends a run at once.
            server.indexer.work(paths or (), jobs, _tell)


def _check_paths(library: Library, paths: list[Path]) -> None:
    """A slip of the keyboard fails here. A known folder may be on a drive that is away."""
    for path in map(absolute, paths):
        if not Path(path).exists() and not library.holds(path):
            raise FramehoundError(f"cannot index {path}: there is no such file or folder")


def _tell(outcome: IndexReport | FramehoundError) -> None:
    if isinstance(outcome, FramehoundError):
        say(f"Not indexed: {outcome}")
    elif outcome.analyzed or outcome.problems:
        problems = counted(len(outcome.problems), "problem")
        say(f"Indexed {counted(outcome.analyzed, 'file')}, with {problems}.")
