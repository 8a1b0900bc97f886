"""Time each export of an indexed video, beside the least that PyAV must do for the same job.

python benchmarks/exports.py DATA [FORMAT...]
"""

import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import av
from markdown_tables import print_table

from framehound import Library

CACHE = Path(tempfile.gettempdir()) / "framehound-exports"
LONG, HD = "big_buck_bunny.mp4", "sintel_trailer_720p.mp4"
HITS = 10_000


def decode(video):
    with av.open(str(video)) as source:
        source.streams.video[0].thread_type = "AUTO"
        for _ in source.decode(video=0):
            pass


def transcode(video, output):
    """Picture and sound in one go, with the settings that clips have."""
    with av.open(str(video)) as source, av.open(str(output), "w") as copy:
        picture, sound = source.streams.video[0], source.streams.audio[0]
        encoders = {
            picture: copy.add_stream(
                "libx264",
                picture.average_rate,
                {"preset": "veryfast", "crf": "17"},
                width=picture.width,
                height=picture.height,
            ),
            sound: copy.add_stream(
                "aac", sound.codec_context.rate, {"aac_coder": "fast", "b": "192000"}
            ),
        }
        picture.thread_type = encoders[picture].thread_type = "AUTO"
        for packet in source.demux(picture, sound):
            for frame in packet.decode():
                if packet.stream is picture:
                    frame.pict_type = 0
                copy.mux(encoders[packet.stream].encode(frame))
        for encoder in encoders.values():
            copy.mux(encoder.encode())


def jobs(library, long, hd, folder):
    """Each job's format, its description, and the call that does it."""

    def export(source, format, name, **choices):
        return lambda: library.export(source, format, folder / name, force=True, **choices)

    shots = library.shots(long)
    ranges = [SimpleNamespace(path=str(long), start=s.start, end=s.end) for s in shots]
    hits = [ranges[number % len(ranges)] for number in range(HITS)]
    for format in ("csv", "edl", "otio", "fcpxml", "vtt"):
        yield format, f"{HITS:,} hits", export(hits, format, format)
    yield "storyboard", f"{LONG}, page", export(long, None, "a.html")
    yield "storyboard", f"{LONG}, page, `--size 480`", export(long, None, "a.html", size=480)
    yield "storyboard", f"{LONG}, picture", export(long, None, "a.jpg")
    yield "keyframes", LONG, export(long, "keyframes", "frames")
    yield "summary", f"{LONG}, 60 s", export(long, None, "a.mp4", length=60)
    yield "mpeg7", LONG, export(long, "mpeg7", "a.xml")
    yield "mpeg7", f"yardstick: decode {LONG}", lambda: decode(long)
    yield "clips", HD, export(hd, "clips", "clips")
    yield "clips", f"yardstick: transcode {HD}", lambda: transcode(hd, folder / "whole.mp4")


def timed(job):
    wall, cpu = time.perf_counter(), time.process_time()
    job()
    return f"{time.perf_counter() - wall:.2f}", f"{time.process_time() - cpu:.2f}"


def main(data, *formats):
    long, hd = (Path(data, "video", "edited", name) for name in (LONG, HD))
    with Library(CACHE) as library, tempfile.TemporaryDirectory() as folder:
        library.index([long, hd])
        start = SimpleNamespace(path=str(long), start=0, end=0.1)
        library.export(start, "mpeg7", Path(folder, "kernels are compiled.xml"))
        rows = [
            [format, description, *timed(job)]
            for format, description, job in jobs(library, long, hd, Path(folder))
            if format in formats or not formats
        ]
    print_table("Exports", ["Format", "Input", "Wall s", "CPU s"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
