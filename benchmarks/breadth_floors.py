"""Floors: the work that no program could avoid, done with the usual library for it."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from itertools import islice
from typing import NamedTuple

import av
import numpy as np
from footage import decoded
from PIL import Image

VECTOR_LENGTH = 256


class Floor(NamedTuple):
    """A command that did `work` would also have to import `modules`."""

    name: str
    work: Callable[[], object]
    modules: str = "sqlite3"


def query(library, sql, name):
    def work():
        with closing(sqlite3.connect(library / "library.sqlite")) as database:
            return database.execute(sql).fetchall()

    return Floor(name, work)


def walk(paths):
    def sizes(path):
        if not path.is_dir():
            return path.stat().st_size
        with os.scandir(path) as entries:
            return sum(map(sizes, entries))

    return Floor("walk and stat", lambda: sum(map(sizes, paths)))


def pictures(paths):
    def work():
        for path in paths:
            with Image.open(path) as image:
                image.load()

    return Floor("Pillow decode", work, "sqlite3, numpy, PIL.Image")


def scan(count, examples=()):
    """The examples decoded, and a vector for each item of the library compared with one."""
    vectors = np.random.default_rng(0).random((count, VECTOR_LENGTH), np.float32)
    decode = pictures(examples)

    def work():
        decode.work()
        return np.argsort(vectors @ vectors[0])[:20]

    return Floor("NumPy scan", work, decode.modules)


def all_pairs(count):
    vectors = np.random.default_rng(0).random((count, VECTOR_LENGTH), np.float32)
    return Floor("NumPy, all pairs", lambda: np.argsort(vectors @ vectors.T), "sqlite3, numpy")


def decode(video, frames=None):
    """On one thread. All frames, or only the first ones."""

    def work():
        with av.open(str(video)) as container:
            container.streams.video[0].codec_context.thread_count = 1
            for _ in islice(container.decode(video=0), frames):
                pass

    name = "PyAV decode" + (f", {frames} frames" if frames else "")
    return Floor(name, work, "sqlite3, numpy, av")


def transcode(video, target, preset, frames=None):
    def work():
        with av.open(str(target), "w") as output:
            stream = output.add_stream("libx264", 25, {"preset": preset})
            for number, frame in enumerate(islice(decoded(video), frames)):
                if number == 0:
                    stream.codec_context.width, stream.codec_context.height = (
                        frame.width,
                        frame.height,
                    )
                frame.pts, frame.time_base = number, 1 / stream.codec_context.framerate
                output.mux(stream.encode(frame))
            output.mux(stream.encode())

    return Floor("PyAV transcode", work, "sqlite3, numpy, av")


def plot(path, target):
    def work():
        from matplotlib.figure import Figure

        figure = Figure((16, 12))
        for axes in figure.subplots(3, 4).flat:
            axes.imshow(Image.open(path))
        figure.savefig(target)

    return Floor("Matplotlib, 12 panels", work, "sqlite3, matplotlib.figure")
