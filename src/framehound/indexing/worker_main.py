"""The loop of a worker process: read a task, run it, write the outcome."""

import os
import pickle
import sys
import traceback
from contextlib import suppress

from framehound.analysis.watchdog import watching


def serve() -> None:
    outcomes = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not mix with the outcomes.
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, arguments, keywords = pickle.load(sys.stdin.buffer)
            try:
                with watching():
                    outcome = function(*arguments, **keywords), None
            except Exception as error:
                error.add_note(traceback.format_exc())
                outcome = None, error
            pickle.dump(outcome, outcomes)
            outcomes.flush()


if __name__ == "__main__":
    serve()
    os._exit(0)
