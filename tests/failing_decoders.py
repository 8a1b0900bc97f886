"""A stand-in for the workers' first task that crashes or hangs on files so named."""

import os
import time

from framehound.analysis import watchdog
from framehound.indexing.tasks import start_file


def start_or_fail(path, threads):
    if path.endswith("crash.png"):
        os._exit(139)
    if path.endswith("hang.png"):
        watchdog.PATIENCE_SECONDS = 0.2
        watchdog.still_working()
        time.sleep(600)
    return start_file(path, threads)
