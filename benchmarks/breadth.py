"""Every feature through Python, HTTP and the command line, each beside its floor.

    python benchmarks/breadth.py DATA [--work DIR] [--only TEXT] [--cpu]

The small library holds a video and 20 photos. The large one holds the 12 videos and 2,962 pictures
that nothing was tuned on, and a third holds 100,000 copies of a picture. They are kept in --work.
Features that take files get a video and 20 or 250 photos. Meaning and speech have benchmarks of
their own.

Times are the best of a few runs. The gap is the worst ratio to the floor, with 50 ms added to both
sides, since nobody notices less. A command's floor includes starting Python and its imports.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
import traceback
from functools import cache, partial
from pathlib import Path

import breadth_floors as floors
import psutil
from breadth_features import Feature, Features
from footage import edited_videos
from markdown_tables import print_table
from PIL import Image
from web_load import ask, fetch, serving

from framehound import Library

UNNOTICED_SECONDS = 0.05
SECONDS_OF_REPEATS = 0.6
MOST_RUNS = 5
MANY_FILES = 100_000
PICTURE_SETS = "wang", "ukbench", "flickr", "kth-tips", "mpeg7-shapes"


def processor_time():
    """Of this process, of its children that have ended, and of the server."""
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    running = sum(sum(child.cpu_times()[:4]) for child in psutil.Process().children())
    return time.process_time() + ended.ru_utime + ended.ru_stime + running


def python(*arguments):
    run = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)
    assert run.returncode == 0, f"{arguments}: {run.stderr}"


def get(address, path):
    status, body = ask(address, path)
    assert status == 200, f"{path}: {body}"


class Table:
    def __init__(self, clock, only):
        self._clock, self._only, self._rows, self.failed = clock, only, [], []
        self._start_up = cache(lambda modules: self._best(python, "-c", f"import {modules}"))

    def _best(self, call, *arguments, least_runs=1):
        times = []
        while len(times) < least_runs or (
            len(times) < MOST_RUNS and sum(times) < SECONDS_OF_REPEATS
        ):
            started = self._clock()
            call(*arguments)
            times.append(self._clock() - started)
        return min(times)

    def wants(self, name, size):
        return not self._only or any(text in f"{name}, {size}" for text in self._only)

    def add(self, feature, size, address=None):
        """A feature that fails is named at the end, and does not cost the others' figures."""
        try:
            if self.wants(feature.name, size):
                self._measure(feature, size, address)
        except Exception:
            traceback.print_exc()
            self.failed.append(f"{feature.name}, {size}")

    def _measure(self, feature, size, address):
        """Python goes first and at least twice, so that kernels and caches are made unmeasured."""
        floor = self._best(feature.floor.work)
        pairs = [(self._best(feature.python, least_runs=2), floor), None, None]
        if feature.http:
            pairs[1] = self._best(get, address, feature.http, least_runs=2), floor
        if feature.command:
            command = self._best(lambda: python("-m", "framehound", *feature.command()))
            pairs[2] = command, floor + self._start_up(feature.floor.modules)
        gap = max((a + UNNOTICED_SECONDS) / (b + UNNOTICED_SECONDS) for a, b in filter(None, pairs))
        own, http, command = (pair or (None, None) for pair in pairs)
        times = ["" if s is None else f"{1000 * s:,.0f}" for s in (*own, http[0], *command)]
        self._rows.append([gap, feature.name, size, *times, feature.floor.name])
        print(f"{feature.name}, {size}: {gap:.1f}", *times, file=sys.stderr)

    def show(self, title):
        header = ["Gap", "Feature", "Library", "Python", "Floor", "HTTP", "Command", "Its floor"]
        rows = sorted(self._rows, key=lambda row: -row[0])
        print_table(title, [*header, "The floor is"], [[f"{r[0]:.1f}", *r[1:]] for r in rows])


def measure_library(table, folder, paths, video, photos):
    with Library(folder) as library, tempfile.TemporaryDirectory() as name:
        library.index(paths)
        labels = Path(name, "labels.csv")
        lines = [f"{photo},{int(photo.stem) // 100}" for photo in photos]
        labels.write_text("\n".join(["path,label", *lines]))
        with serving(folder, []) as address:
            while fetch(address, "/activity")["indexing"]["running"]:
                time.sleep(0.1)

            def upload(path):
                return fetch(address, f"/uploads?name={path.name}", path.read_bytes())["id"]

            for feature in Features(library, video, photos, labels, Path(name).resolve(), upload):
                table.add(feature, folder.name, address)


def measure_refresh(table, work):
    """Copies are recognized without a decode, and cost a refresh what any file does."""
    folder, name, size = work / "copies", "index, unchanged", f"{MANY_FILES:,} files"
    if not table.wants(name, size):
        return
    if not folder.exists():
        Image.effect_noise((32, 32), 50).save(work / "copy.jpg")
        picture, draft = (work / "copy.jpg").read_bytes(), Path(tempfile.mkdtemp(dir=work))
        for number in range(MANY_FILES):
            (album := draft / str(number // 200)).mkdir(exist_ok=True)
            (album / f"{number}.jpg").write_bytes(picture)
        draft.rename(folder)
    with Library(work / "many") as library:
        library.index(folder)
        command = partial(list, ["index", "--library", library.folder])
        table.add(Feature(name, floors.walk([folder]), library.index, command), size)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--work", type=Path, default=Path(tempfile.gettempdir(), "framehound-breadth")
    )
    parser.add_argument("--only", action="append", help="rows whose 'feature, library' has this")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    data, work = options.data.resolve(), options.work.resolve()
    table = Table(processor_time if options.cpu else time.perf_counter, options.only)

    videos = {video.stem: video for video in edited_videos(data, tuning=False)}
    wang = [data / "pictures" / "wang" / f"{number}.jpg" for number in range(1000)]
    short, longer, few = videos["bikes_street"], videos["soccer_broadcast"], wang[::50]
    everything = [*videos.values(), *(data / "pictures" / name for name in PICTURE_SETS)]
    measure_library(table, work / "small", [short, *few], short, few)
    measure_library(table, work / "large", everything, longer, wang[::4])
    measure_refresh(table, work)
    table.show(f"{'Processor time' if options.cpu else 'Time'} in milliseconds, worst gap first")
    sys.exit(f"Failed: {'; '.join(table.failed)}" if table.failed else None)


if __name__ == "__main__":
    main()
