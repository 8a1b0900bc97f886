"""Time and memory of `framehound index` at ten times the usual size, and at the limits.

    python benchmarks/growth.py DATA [--only growth|limits]

Each run has one core, at most 4 GB of address space and 10 minutes. Linux only.
"""

import argparse
import json
import os
import resource
import struct
import subprocess
import sys
import tempfile
import threading
import zlib
from contextlib import suppress
from pathlib import Path

import av
import numpy as np
from PIL import Image

MEMORY_CAP, SECONDS_CAP = 4 << 30, 600


def framehound(*arguments: object, **options) -> subprocess.Popen:
    command = [sys.executable, "-c", "from framehound.cli import main; main()"]
    return subprocess.Popen([*command, *map(str, arguments)], **options)


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_CAP, SECONDS_CAP))


def measure(label: str, media: Path, library: Path | None = None) -> None:
    """Print the CPU time of the run and its worker, the larger peak of memory, and the outcome."""
    library = library or media.with_name(media.name + ".library")
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = framehound("index", media, "--library", library, "--jobs", 1, preexec_fn=cap, **quiet)
    peak = _watch_memory(process)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    asking = framehound("status", "--json", "--library", library, stdout=subprocess.PIPE)
    held = json.loads(asking.communicate()[0])
    outcome = held["problems"][0]["reason"] if held["problems"] else ""
    outcome = outcome or f"{held['frames']:,} frames, {held['pictures']:,} pictures"
    seconds = usage.ru_utime + usage.ru_stime
    print(f"| {label} | {seconds:.1f} | {max(peak) / 1024:.0f} | {outcome} |", flush=True)


def _watch_memory(process: subprocess.Popen) -> list[int]:
    """Peaks in KB. The figure from `wait4` would include this process's own, from before exec."""
    peaks = [0]

    def watch() -> None:
        while process.returncode is None:
            with suppress(OSError, IndexError):
                tasks = Path(f"/proc/{process.pid}/task").glob("*/children")
                for pid in [process.pid, *(p for task in tasks for p in task.read_text().split())]:
                    status = Path(f"/proc/{pid}/status").read_text()
                    peaks[0] = max(peaks[0], int(status.split("VmHWM:")[1].split()[0]))
            threading.Event().wait(0.02)

    threading.Thread(target=watch, daemon=True).start()
    return peaks


def repeated(source: Path, target: Path, times: int) -> Path:
    """The packets of a video, so many times over."""
    with av.open(target, "w") as output:
        stream, offset = None, 0
        for _ in range(times):
            with av.open(source) as reading:
                video = reading.streams.video[0]
                stream = stream or output.add_stream_from_template(video)
                for packet in reading.demux(video):
                    if packet.size:
                        packet.pts, packet.dts = packet.pts + offset, packet.dts + offset
                        packet.stream = stream
                        output.mux(packet)
                offset += video.duration
    return target


def photos(data: Path, folder: Path, count: int) -> Path:
    folder.mkdir()
    for source in sorted((data / "pictures" / "corel-5k").rglob("*.jp*g"))[:count]:
        (folder / source.name).write_bytes(source.read_bytes())
    return folder


def growth(data: Path, scratch: Path) -> None:
    film = data / "video" / "edited" / "soccer_broadcast.mp4"
    for times in (6, 60):
        label = f"A video of {round(times * 865 / 30 / 60)} minutes"
        measure(label, repeated(film, scratch / f"{times}.mp4", times))
    for count in (400, 4000):
        measure(f"{count:,} photos", folder := photos(data, scratch / str(count), count))
        measure(f"{count:,} photos, unchanged", folder)
        moved = folder.rename(scratch / f"moved {count}")
        measure(f"{count:,} photos, moved", moved, scratch / f"{count}.library")


def white_png(path: Path, side: int) -> Path:
    """A valid picture that is small on disk and huge in memory."""

    def chunk(kind: bytes, body: bytes) -> bytes:
        return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)

    packer, row = zlib.compressobj(1), b"\0" + b"\xff" * (side // 8)
    pixels = b"".join(packer.compress(row) for _ in range(side)) + packer.flush()
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", pixels) + chunk(b"IEND", b""))
    return path


def large_video(path: Path, photo: Image.Image, width: int, height: int, count: int) -> Path:
    small = av.VideoFrame.from_ndarray(np.array(photo), "rgb24")
    frame = small.reformat(width, height, "yuv420p")
    with av.open(path, "w") as output:
        options = {"preset": "ultrafast", "threads": "1"}
        stream = output.add_stream("libx264", 25, options, width=width, height=height)
        for frame.pts in range(count):
            output.mux(stream.encode(frame))
        output.mux(stream.encode())
    return path


def limits(data: Path, scratch: Path) -> None:
    photo = Image.open(data / "pictures" / "wang" / "100.jpg")
    panorama = photo.resize((40_000, 5_000), Image.Resampling.NEAREST)
    for suffix, options in (("jpg", {}), ("png", {"compress_level": 1})):
        panorama.save(path := scratch / f"panorama.{suffix}", **options)
        measure(f"A 200-megapixel {suffix.upper()}", path)
    del panorama
    measure("8K video", large_video(scratch / "8k.mp4", photo, 7680, 4320, 12))
    measure("A 1,600-megapixel PNG", white_png(scratch / "bomb.png", 40_000))
    measure("A video of 12,288x6,144", large_video(scratch / "12k.mp4", photo, 12288, 6144, 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["growth", "limits"])
    arguments = parser.parse_args()
    print("| Input | CPU seconds | Peak MB of a process | Outcome |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for part in (growth, limits):
            if arguments.only in (None, part.__name__):
                part(arguments.data, Path(scratch))


if __name__ == "__main__":
    main()
