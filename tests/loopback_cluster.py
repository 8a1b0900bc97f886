"""A Dask cluster that listens on 127.0.0.1 alone, and a task for its workers to be killed in."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from framehound.analysis.watchdog import still_working
from framehound.indexing.tasks import start_file

LOOPBACK = "127.0.0.1"


def local_cluster(workers, protocol="tcp://", **options):
    """The scheduler and the workers run in this process, and talk over sockets."""
    from distributed import LocalCluster

    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=False,
        memory_limit=0,
        host=LOOPBACK,
        protocol=protocol,
        dashboard_address=f"{LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False},
        **options,
    )


@contextmanager
def worker_process(address):
    command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-nanny"]
    options = ["--host", LOOPBACK, "--no-dashboard", "--dashboard-address", f"{LOOPBACK}:0"]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent)}
    with subprocess.Popen([*command, *options, "--nthreads", "1"], env=environment) as process:
        try:
            yield process
        finally:
            process.kill()


def start_or_stall(path, threads):
    """The first attempt at one.png leaves a mark, and then lasts until its worker is gone."""
    if path.endswith("one.png") and not (mark := Path(path).with_name(".stalled")).exists():
        mark.touch()
        for _ in range(600):
            still_working()
            time.sleep(0.1)
    return start_file(path, threads)
