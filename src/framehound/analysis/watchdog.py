"""Ends a worker whose parent has died, or whose decoder hangs, even while that holds the GIL."""

import faulthandler
import os
from collections.abc import Iterator
from contextlib import contextmanager

PATIENCE_SECONDS = 120

_PARENT = os.getppid()
_discard: int | None = None  # Set only in a process that is being watched.


@contextmanager
def watching() -> Iterator[None]:
    """Exit the process unless `still_working` is called in time."""
    global _discard
    _discard = os.open(os.devnull, os.O_WRONLY)
    still_working()
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()
        os.close(_discard)
        _discard = None


def still_working() -> None:
    if _discard is not None:
        if os.getppid() != _PARENT:
            os._exit(1)
        faulthandler.dump_traceback_later(PATIENCE_SECONDS, exit=True, file=_discard)
