"""Kills, crashes, full disks, and several programs at once."""

import os
import subprocess
import sys
from pathlib import Path

import make
import numpy as np
import pytest
from failing_decoders import start_or_fail

from framehound import Library
from framehound.indexing.tasks import start_file
from framehound.indexing.workers import Workers
from framehound.records.errors import FramehoundError

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")
KILLS = Path(__file__).parents[2] / "benchmarks" / "kills.py"


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)


@posix_only
def test_kills_at_random_moments(tmp_path):
    for seed in range(3):
        make.write_video(tmp_path / "video" / "clips" / f"{seed}.mp4", make.film([20, 20], seed))
    for seed in range(12):
        make.write_picture(tmp_path / "pictures" / "wang" / f"{seed}.jpg", make.picture(seed))
    outcome = python(KILLS, tmp_path, "--kills", 3)
    assert outcome.returncode == 0, outcome.stdout + outcome.stderr
    assert "3 kills" in outcome.stdout


def test_a_decoder_that_crashes_or_hangs_costs_one_file(library, media, monkeypatch):
    monkeypatch.setattr("framehound.indexing.schedule.start_file", start_or_fail)
    make.write_picture(media / "crash.png", make.picture(1, (320, 180)))
    make.write_picture(media / "hang.png", make.picture(2, (320, 180)))
    assert library.index(media, jobs=1).analyzed == 3
    problems = library.status().problems
    assert [Path(problem.path).name for problem in problems] == ["crash.png", "hang.png"]
    assert all("crashed or stopped responding" in problem.reason for problem in problems)


def test_jobs_limit_the_workers_and_an_idle_ones_death_costs_nothing():
    with Workers(1) as workers:
        [first] = {future.result() for future in [workers.submit(os.getpid) for _ in range(4)]}
        workers._processes[0].kill()
        workers._processes[0].wait()
        assert workers.submit(os.getpid).result() != first


def test_a_damaged_video_gives_the_same_result_on_any_number_of_cores(tmp_path):
    path = make.write_video(tmp_path / "a.ts", make.film([30, 30]))
    stored = bytearray(path.read_bytes())
    stored[9000:9900] = np.random.default_rng(0).bytes(900)
    path.write_bytes(stored)
    alone, threaded = (start_file(str(path), threads).analysis for threads in (1, 4))
    assert alone.damage
    assert alone == threaded


@pytest.mark.usefixtures("in_process")
def test_a_full_disk_loses_only_the_file_in_progress(library, media):
    library.index(media / "trip")
    library._store._writer.execute("PRAGMA max_page_count = 1")  # No page more than it has.
    with pytest.raises(FramehoundError, match="disk is full; free some space"):
        library.index(media)
    assert library.locate(make.picture(12)).found
    with Library(library.folder) as reopened:
        assert reopened.check().ok
        reopened.index()
        assert (reopened.status().pictures, reopened.status().frames) == (2, 30)


@posix_only
@pytest.mark.usefixtures("in_process")
def test_a_library_on_a_disk_without_a_free_byte_can_be_read(library, media):
    library.index(media / "trip")
    library.close()
    script = (
        "import resource, sys, framehound\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))\n"
        "library = framehound.Library()\n"
        "print(library.status().pictures)\n"
        "library.index(sys.argv[1])\n"
    )
    outcome = python("-c", script, media)
    assert outcome.stdout == "1\n"
    assert "FramehoundError: cannot write to the library" in outcome.stderr


@pytest.mark.usefixtures("in_process")
def test_searching_and_tagging_work_while_a_second_indexer_is_turned_away(library, run, media):
    library.index(media)
    make.write_picture(media / "one.png", make.picture(13))
    make.write_video(media / "more.mp4", make.film([20], seed=5))
    calls = []

    def meanwhile(progress):
        with Library(library.folder) as other:
            assert other.locate(make.picture(12)).found
            assert not other.locate(make.picture(77)).found
            assert all(hit.path for hit in other.search(like=[make.picture(11)]))
            other.tag(media / "film.mp4", "busy")
        calls.append(run("index"))

    library.index(on_progress=meanwhile)
    assert {(call.status, "being indexed already" in call.err) for call in calls} == {(1, True)}


def test_a_script_needs_no_main_guard(media, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        f"import framehound\nprint(framehound.Library().index({str(media)!r}).analyzed)"
    )
    assert python(script).stdout == "3\n"
