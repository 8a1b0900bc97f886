"""The loop of a worker process: read a task, run it, write the outcome."""

import gc
import os
import pickle
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress

from framehound.analysis.watchdog import watching


def serve() -> None:
    outcomes = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not mix with the outcomes.
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(_outcome(*pickle.load(sys.stdin.buffer)), outcomes)
            outcomes.flush()


def _outcome(
    function: Callable[..., object], arguments: tuple[object, ...], keywords: dict[str, object]
) -> tuple[object, Exception | None]:
    try:
        with watching():
            return function(*arguments, **keywords), None
    except Exception as error:
        error.add_note(traceback.format_exc())
        return None, error


if __name__ == "__main__":
    gc.set_threshold(50_000)  # Imports make many objects and no garbage.
    serve()
    os._exit(0)
