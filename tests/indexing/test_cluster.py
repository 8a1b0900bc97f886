"""`index --cluster`, on a real scheduler and real workers."""

import runpy
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import dask.config
import make
import pytest
from distributed import Security
from failing_decoders import start_or_fail
from loopback_cluster import LOOPBACK, local_cluster, start_or_stall, worker_process

from framehound import ClusterError, Library
from framehound.indexing import cluster_tasks
from framehound.media.video import plan_stretches

stored = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "kills.py")["stored"]


@pytest.fixture
def address():
    with local_cluster(workers=1) as cluster:
        yield cluster.scheduler_address


def stored_by_a_local_run(media, tmp_path):
    with Library(tmp_path / "local") as library:
        library.index(media, jobs=1)
    return stored(tmp_path / "local")


@pytest.mark.usefixtures("in_process")
def test_the_library_equals_a_local_one(run, default_library, media, tmp_path):
    long = make.write_video(media / "long.mp4", make.film([50, 50], 3, (64, 36)) * 61, gop=100)
    assert len(plan_stretches(long)) == 2
    shutil.copy(media / "one.png", media / "copy.png")
    make.write_sound(media / "sound.mp4")
    (media / "broken.jpg").write_bytes(b"\xff\xd8\xff not a picture")
    with local_cluster(workers=2) as cluster:
        outcome = run("index", media, "--cluster", cluster.scheduler_address, "--json")
        assert not cluster_tasks._processes._workers
    [report] = outcome.lines
    assert (report["analyzed"], report["recognized"], len(report["problems"])) == (4, 1, 1)
    assert stored(default_library) == stored_by_a_local_run(media, tmp_path)


@pytest.mark.usefixtures("in_process")
def test_a_worker_killed_midway_loses_nothing(library, media, tmp_path, monkeypatch):
    expected = stored_by_a_local_run(media, tmp_path)
    monkeypatch.setattr("framehound.indexing.schedule.start_file", start_or_stall)
    with local_cluster(workers=0) as cluster, ThreadPoolExecutor() as threads:
        with worker_process(cluster.scheduler_address):
            indexing = threads.submit(library.index, media, cluster=cluster.scheduler_address)
            while not (media / ".stalled").exists() and not indexing.done():
                time.sleep(0.05)
        assert not indexing.done()
        cluster.scale(1)
        assert indexing.result().problems == []
    assert stored(library.folder) == expected


def test_a_file_that_crashes_its_decoder_costs_that_file(library, media, address, monkeypatch):
    monkeypatch.setattr("framehound.indexing.schedule.start_file", start_or_fail)
    crashing = make.write_picture(media / "trip" / "crash.png", make.picture(1, (320, 180)))
    report = library.index(media / "trip", cluster=address)
    [problem] = report.problems
    assert (report.analyzed, problem.path) == (1, str(crashing))
    assert "crashed" in problem.reason


def assert_ends_the_run(library, media, address, message):
    with pytest.raises(ClusterError, match=message):
        library.index(media, cluster=address)
    assert library.status().problems == []


@pytest.mark.parametrize(
    ("seen", "message"), [("absent.png", "cannot read .*same paths"), ("one.png", "another file")]
)
def test_workers_must_see_the_files(library, media, address, monkeypatch, seen, message):
    glimpse_of = cluster_tasks.glimpse_of
    monkeypatch.setattr(cluster_tasks, "glimpse_of", lambda path: glimpse_of(media / seen))
    assert_ends_the_run(library, media / "trip", address, message)


def test_workers_must_run_this_version(library, media, address, monkeypatch):
    monkeypatch.setattr("framehound.indexing.cluster.own_version", lambda: "0.0.1")
    assert_ends_the_run(library, media, address, "runs Framehound .*, but this is 0.0.1")


def test_a_cluster_without_workers(library, media, monkeypatch):
    monkeypatch.setattr("framehound.indexing.cluster.SECONDS_WITHOUT_WORKERS", 0.8)
    with local_cluster(workers=0) as cluster:
        assert_ends_the_run(library, media, cluster.scheduler_address, "no workers")


def test_a_scheduler_that_goes_away(library, media, monkeypatch):
    monkeypatch.setattr("framehound.indexing.cluster.SECONDS_FOR_SCHEDULER", 2)
    with local_cluster(workers=0) as cluster, pytest.raises(ClusterError, match="lost the sched"):
        library.index(
            media, cluster=cluster.scheduler_address, on_progress=lambda _: cluster.close()
        )
    assert library.status().problems == []


def test_an_address_where_nothing_listens(library, media, monkeypatch):
    monkeypatch.setattr("framehound.indexing.cluster.SECONDS_FOR_SCHEDULER", 0.2)
    with socket.socket() as silent:
        silent.bind((LOOPBACK, 0))
        assert_ends_the_run(
            library, media, f"{LOOPBACK}:{silent.getsockname()[1]}", "cannot connect"
        )


@pytest.mark.parametrize("text", ["", LOOPBACK, ":8786", f"{LOOPBACK}:99999", "inproc://x"])
def test_a_malformed_address(run, media, text):
    outcome = run("index", media, "--cluster", text)
    assert (outcome.status, "tls://HOST:8786" in outcome.err) == (2, True)


def test_without_the_extra(run, media, address, monkeypatch):
    monkeypatch.delitem(sys.modules, "framehound.indexing.cluster", raising=False)
    monkeypatch.setitem(sys.modules, "distributed", None)
    outcome = run("index", media, "--cluster", address)
    assert (outcome.status, ".[cluster]" in outcome.err) == (1, True)


def certificate(path):
    """Dask's settings for a self-signed certificate that all roles share."""
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    key, cert = f"{path}.key", f"{path}.pem"
    subprocess.run([*command.split(), "-keyout", key, "-out", cert], check=True)
    roles = {role: {"cert": cert, "key": key} for role in ("scheduler", "worker", "client")}
    return {f"distributed.comm.tls.{k}": v for k, v in {"ca-file": cert, **roles}.items()}


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_tls(library, media, tmp_path):
    right, wrong = certificate(tmp_path / "right"), certificate(tmp_path / "wrong")
    with dask.config.set(right):
        security = Security(require_encryption=True)
    with local_cluster(1, "tls://", security=security) as cluster:
        address = cluster.scheduler_address
        assert_ends_the_run(library, media, address, "set distributed.comm.tls.ca-file")
        with dask.config.set(wrong):
            assert_ends_the_run(library, media, address, "certificate")
        with dask.config.set(right):
            assert library.index(media / "trip", cluster=address).analyzed == 1
