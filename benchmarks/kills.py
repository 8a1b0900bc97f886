"""Kill `framehound index` at seeded random moments, and compare with an unbroken run.

    python benchmarks/kills.py DATA [--kills 60] [--seed 0]

Runs start in turn from an empty library, and from one made before a folder was renamed, a file
edited and one deleted. Each is killed up to six times and then left to finish. Most of a short run
is start-up, so five kills in six wait until the database's log has grown by a random amount.
"""

import argparse
import hashlib
import math
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from itertools import cycle
from pathlib import Path

from framehound import Library

KILLS_PER_RUN = 6
MOST_LOG_BYTES = 1_200_000  # About a dozen files.
WAYS = {
    "SIGKILL to all processes": lambda process: os.killpg(process, signal.SIGKILL),
    "SIGKILL to the parent": lambda process: os.kill(process, signal.SIGKILL),
    "Ctrl-C": lambda process: os.killpg(process, signal.SIGINT),
}
# All that is stored about a content, without the ids, which follow the order of the work.
ANALYSIS = [
    "SELECT key, width, height, frames, duration, damage, timeline FROM contents WHERE id = ?",
    "SELECT kind, start_frame, end_frame, key_frames, scene, webp, descriptor, value FROM segments"
    " JOIN thumbnails ON thumbnails.segment = segments.id"
    " JOIN descriptions ON descriptions.segment = segments.id WHERE content = ?",
    "SELECT frame, keypoints FROM anchors WHERE content = ?",
    "SELECT start_frame, pixels FROM miniatures WHERE content = ?",
]
REST = [
    "SELECT path, state, size, problem FROM files",
    "SELECT key, origin, path, field, text FROM passages JOIN contents ON contents.id = content",
    "SELECT key FROM contents",
    "SELECT path FROM roots",
]


def digest(database: sqlite3.Connection, queries: list[str], *parameters: object) -> str:
    tables = [sorted(map(repr, database.execute(query, parameters))) for query in queries]
    return hashlib.sha256(repr(tables).encode()).hexdigest()


def stored(library: Path) -> tuple[set[tuple[bytes, str]], str]:
    """Each analyzed file with a digest of its analysis, and a digest of all the rest."""
    with Library(library) as opened:
        opened.status()
    with closing(sqlite3.connect(library / "library.sqlite")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        files = database.execute(
            "SELECT path, content FROM files WHERE content NOT NULL"
        ).fetchall()
        analyses = {(path, digest(database, ANALYSIS, content)) for path, content in files}
        return analyses, digest(database, REST)


def start(media: Path, library: Path) -> subprocess.Popen:
    program = "from framehound.cli import main; main()"
    command = [sys.executable, "-c", program, "index", media, "--library", library]
    return subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def finish(media: Path, library: Path) -> float:
    began = time.monotonic()
    assert start(media, library).wait() == 0, "a run failed"
    return time.monotonic() - began


def kill_when(media: Path, library: Path, seconds: float, log_bytes: float, way: str) -> bool:
    """Kill a run after so long, or at so large a log. False if it ended first."""
    process, deadline = start(media, library), time.monotonic() + seconds
    while process.poll() is None:
        if time.monotonic() > deadline or log_size(library) > log_bytes:
            WAYS[way](process.pid)
            return process.wait(120) != 0
        time.sleep(0.003)
    assert process.returncode == 0, "a run failed"
    return False


def log_size(library: Path) -> int:
    with suppress(FileNotFoundError):
        return (library / "library.sqlite-wal").stat().st_size
    return 0


def random_moment(chance: random.Random, seconds: float) -> tuple[float, float]:
    if chance.random() < 1 / 6:
        return chance.uniform(0, seconds), math.inf
    return math.inf, chance.uniform(0, MOST_LOG_BYTES)


def prepare(data: Path, media: Path, earlier: Path) -> None:
    """Fill `media`, index it into `earlier`, and then change it."""
    clips = sorted((data / "video" / "clips").iterdir(), key=lambda path: path.stat().st_size)[:4]
    photos = sorted((data / "pictures" / "wang").iterdir())[:60]
    for folder, files in (("old", photos[::2]), ("clips", clips[:1])):
        (media / folder).mkdir(parents=True)
        for file in files:
            shutil.copyfile(file, media / folder / file.name)
    finish(media, earlier)
    with Library(earlier) as library:
        library.tag(media / "old", "kept")
    (media / "old" / photos[0].name).unlink()
    (media / "old").rename(media / "renamed")
    shutil.copyfile(clips[1], media / "clips" / clips[0].name)
    for file in [*clips[2:], *photos[1::2]]:
        shutil.copyfile(file, media / file.name)
    (media / "empty.mp4").touch()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--kills", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    chance, ways, landed, midway, runs = random.Random(arguments.seed), cycle(WAYS), Counter(), 0, 0
    with tempfile.TemporaryDirectory() as scratch:
        media, library, earlier, empty = (Path(scratch).resolve() / name for name in "abcd")
        prepare(arguments.data, media, earlier)
        empty.mkdir()
        unbroken = {}
        for origin in cycle([earlier, empty]):
            if landed.total() >= arguments.kills:
                break
            if origin not in unbroken:
                unbroken[origin] = finish(media, reset(library, origin)), stored(library)
            seconds, expected = unbroken[origin]
            at_first = kept = stored(reset(library, origin))[0]
            reset(library, origin)
            for _ in range(min(KILLS_PER_RUN, arguments.kills - landed.total())):
                way = next(ways)
                if not kill_when(media, library, *random_moment(chance, seconds), way):
                    break
                now = stored(library)[0]
                assert now <= expected[0] | at_first, "a file was stored in part"
                assert now >= kept & expected[0], "a finished file was lost"
                landed[way] += 1
                midway += now not in (kept, expected[0])
                kept = now
            finish(media, library)
            assert stored(library) == expected, "the result differs from an unbroken run's"
            runs += 1
            print(f"run {runs}: {landed.total()} kills, {midway} midway", file=sys.stderr)
    print(f"{landed.total()} kills in {runs} runs, {midway} of them between a run's commits:")
    print(", ".join(f"{count} by {way}" for way, count in landed.items()))
    print("No finished file was lost, and every run ended equal to an unbroken one.")


def reset(library: Path, origin: Path) -> Path:
    shutil.rmtree(library, ignore_errors=True)
    return shutil.copytree(origin, library)


if __name__ == "__main__":
    main()
