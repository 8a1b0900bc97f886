"""How many worker cores one writer can feed.

    python benchmarks/cluster_writer.py DATA

Each set of files is analyzed once on one core, which gives a worker's rate. Then it is indexed
through a scheduler and a worker on 127.0.0.1, over TLS, and the worker replays those results at
once. The writer and the scheduler can each use one core, so their processor time is the limit.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import dask.config
import psutil
from cluster_replay import remembered
from markdown_tables import print_table
from photo_indexing import write_copies

from framehound import Library
from framehound.indexing.cluster import Cluster

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
VIDEO_ROUNDS = 5
CERTIFICATE = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=framehound"


@contextmanager
def dask_process(*arguments):
    command = [sys.executable, "-m", "dask", *arguments]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, env=environment) as process:
        try:
            yield psutil.Process(process.pid)
        finally:
            process.terminate()


@contextmanager
def cluster(scratch):
    key, cert, contact = (str(scratch / name) for name in ("key.pem", "cert.pem", "contact.json"))
    subprocess.run(
        [*CERTIFICATE.split(), "-keyout", key, "-out", cert], check=True, capture_output=True
    )
    dask.config.set({"distributed.comm.tls.ca-file": cert})
    dask.config.set({"distributed.comm.tls.client": {"cert": cert, "key": key}})
    shared = [*LOOPBACK, "--protocol", "tls", "--scheduler-file", contact]
    shared += ["--tls-ca-file", cert, "--tls-cert", cert, "--tls-key", key]
    with (
        dask_process("scheduler", "--port", "0", *shared) as scheduler,
        dask_process("worker", "--nthreads", "1", "--no-nanny", *shared),
    ):
        while not Path(contact).exists() or not Path(contact).read_text().endswith("}"):
            time.sleep(0.1)
        yield json.loads(Path(contact).read_text())["address"], scheduler


class Replaying:
    """Mixed into an executor, which then lasts from one run to the next."""

    folder: Path

    def submit(self, call):
        return super().submit(remembered, call.args[0], call, self.folder)

    def __exit__(self, *exception):
        pass


class ReplayingThread(Replaying, ThreadPoolExecutor):
    pass


class ReplayingCluster(Replaying, Cluster):
    pass


def index(paths, executor, scratch):
    with (
        patch("framehound.indexing.run._workers", return_value=executor),
        Library(tempfile.mkdtemp(dir=scratch)) as library,
    ):
        started = time.process_time()
        report = library.index(paths, jobs=1)
        assert not report.problems and not report.recognized
        return time.process_time() - started, library.status()


def row(name, paths, local, remote, scheduler, scratch):
    worker, held = index(paths, local, scratch)
    rounds = VIDEO_ROUNDS if held.videos else 1
    before = sum(scheduler.cpu_times()[:2])
    writer = sum(index(paths, remote, scratch)[0] for _ in range(rounds)) / rounds
    scheduling = (sum(scheduler.cpu_times()[:2]) - before) / rounds
    amount, unit = (held.frames, "frames") if held.videos else (held.pictures, "photos")
    rates = [f"{amount / seconds:,.0f} {unit}" for seconds in (worker, writer, scheduling)]
    return [name, *rates, f"{worker / max(writer, scheduling):.0f}"]


def main(data):
    edited, pictures = data / "video" / "edited", data / "pictures"
    small = sorted((pictures / "wang").iterdir())
    photo = next((pictures / "full-size").glob("*.jpg")).read_bytes()
    with tempfile.TemporaryDirectory() as name, cluster(scratch := Path(name)) as running:
        address, scheduler = running
        Replaying.folder = scratch
        local, remote = ReplayingThread(1), ReplayingCluster(address)
        for executor in local, remote:  # Imports and kernels.
            index([edited / "nasa_telescope.mp4", small[-1]], executor, scratch)
        sets = {
            "Video, 1080p": [edited / "surf_trailer_1080p.mp4"],
            "Video, 480x352": [edited / "creative_commons_animation.mp4"],
            "Photos, 12 megapixels": [write_copies(photo, scratch / "photos", 40)],
            "Photos, 384x256": small[:150],
        }
        rows = [row(*item, local, remote, scheduler, scratch) for item in sets.items()]
        remote.shutdown()
    header = ["Files", "One worker core", "Writer", "Scheduler", "Worker cores fed"]
    print_table("In a second of processor time", header, rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
