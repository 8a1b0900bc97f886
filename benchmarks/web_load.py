"""Twenty clients search through `framehound serve` on loopback while it indexes.

    python benchmarks/web_load.py DATA [SECONDS]

The library starts with 200 of Wang's pictures, and the server adds the edited videos and the other
800. Each client asks without a pause, at most 500 times and for at most SECONDS (default 40).
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from markdown_tables import print_table

from framehound import Library

CLIENTS = 20
MOST_REQUESTS = 500


class Sample(NamedTuple):
    kind: str
    seconds: float
    error: str | None
    while_indexing: bool


def ask(address, path, body=None):
    """The status and the body of one request."""
    parts = urlsplit(address)
    headers = {"Authorization": f"Bearer {parts.query.removeprefix('token=')}"}
    with closing(HTTPConnection(parts.hostname, parts.port, timeout=120)) as connection:
        connection.request("POST" if body else "GET", f"/api{path}", body, headers)
        response = connection.getresponse()
        return response.status, response.read()


def fetch(address, path, body=None):
    return json.loads(ask(address, path, body)[1])


@contextmanager
def serving(library, paths):
    command = [sys.executable, "-m", "framehound", "serve", *paths, "--library", library]
    with subprocess.Popen(
        [*command, "--port", "0", "--no-browser"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def file_count(address):
    held = fetch(address, "/status")
    return held["videos"] + held["pictures"]


def wait_for_growth(address, count):
    """Wait until the workers have started, so that the searches meet real writes."""
    for _ in range(600):
        if (now := file_count(address)) > count:
            return now
        time.sleep(0.2)
    sys.exit("the server indexed nothing")


def requests(chance, ids, upload):
    """One request of each kind, in a random order."""
    first, second, third = chance.sample(ids, 3)
    color = f"{chance.randrange(2**24):06x}"
    queries = {
        "words": {"q": chance.randrange(1000)},
        "example": {"like": first},
        "feedback": {"like": [first, second], "unlike": third},
        "region": {"like": f"{first}~0.2,0.2,0.8,0.8"},
        "uploaded example": {"like": upload},
        "color": {"color": f"#{color} 40%"},
        "sketch": {"sketch": f"48.{color}-80"},
    }
    paths = {kind: f"/search?{urlencode(query, doseq=True)}" for kind, query in queries.items()}
    paths |= {"locate": f"/uploads/{upload}/locate", "thumbnail": f"/files/{first}/thumbnail"}
    return chance.sample(list(paths.items()), len(paths))


def client(address, ids, still, deadline):
    chance, samples, waiting = random.Random(still.name), [], []
    upload = fetch(address, "/uploads", still.read_bytes())["id"]
    while len(samples) < MOST_REQUESTS and time.monotonic() < deadline:
        waiting = waiting or requests(chance, ids, upload)
        kind, path = waiting.pop()
        while_indexing = fetch(address, "/activity")["indexing"]["running"]
        started = time.monotonic()
        try:
            status, body = ask(address, path)
            error = None if status == 200 else f"{status} {body[:200]!r}"
        except OSError as failure:
            error = repr(failure)
        samples.append(Sample(kind, time.monotonic() - started, error, while_indexing))
    return samples


def row(kind, samples):
    seconds = sorted(sample.seconds for sample in samples)
    return [
        kind,
        len(samples),
        sum(sample.while_indexing for sample in samples),
        sum(sample.error is not None for sample in samples),
        f"{statistics.median(seconds):.2f}",
        f"{seconds[int(0.95 * len(seconds))]:.2f}",
    ]


def main(data, seconds):
    wang = data / "pictures" / "wang"
    pictures = sorted(wang.rglob("*.jpg"))[::5]
    with tempfile.TemporaryDirectory() as folder:
        with Library(folder) as library:
            library.index(pictures)
            ids = [file.content for file in library.files()]
        with serving(folder, [data / "video" / "edited", wang]) as address:
            before = wait_for_growth(address, len(pictures))
            deadline = time.monotonic() + seconds
            with ThreadPoolExecutor(CLIENTS) as pool:
                runs = pool.map(lambda p: client(address, ids, p, deadline), pictures[:CLIENTS])
                samples = [sample for run in runs for sample in run]
            added, indexing = file_count(address) - before, fetch(address, "/activity")["indexing"]
    kinds = sorted({sample.kind for sample in samples})
    print_table(
        f"{CLIENTS} clients for {seconds:g} s, during which {added} files were indexed",
        ["Request", "Count", "While indexing", "Errors", "Median s", "95th percentile s"],
        [*(row(k, [s for s in samples if s.kind == k]) for k in kinds), row("all", samples)],
    )
    errors = {sample.error for sample in samples} | {indexing["error"]}
    sys.exit("\n".join(filter(None, errors)) or None)


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]) if sys.argv[2:] else 40)
