"""A small library behind a real server on 127.0.0.1, and a plain client for it."""

import http.client
import io
import json
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import make
import numpy as np
from PIL import Image

from framehound import Library
from framehound.web.server import HOST, Server


def _with_a_runner(frames: list[np.ndarray]) -> list[np.ndarray]:
    """A crop of a bare pan is in many frames. A block that moves against it singles one out."""
    for number, frame in enumerate(frames):
        top, left = 40 + abs(3 * number % 100 - 50), 80 + abs(4 * number % 240 - 120)
        frame[top : top + 36, left : left + 36] = 240
        frame[top + 9 : top + 27, left + 9 : left + 27] = 20
    return frames


SIZE = (320, 180)
SHOTS = [30, 40, 30]
FILM = _with_a_runner(make.film(SHOTS, seed=1, size=SIZE))
MASTER = make.film([40, 30], seed=2, size=SIZE)
EDIT = [*MASTER[:40], *FILM[30:70]]
# Markup, in characters that every system allows in a name.
ODD_NAME = "&lt;b&gt; 'odd' #1 %20 `name`.png"
MARKUP = "<img src=x onerror=alert(1)>"
# Tags in subtitles are dropped as styling. Entities are not.
SUBTITLE = "the walrus says 1 &lt; 2 &amp; &lt;script&gt;"


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def picture(self) -> np.ndarray:
        return np.array(Image.open(io.BytesIO(self.body)).convert("RGB"))


class Client:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.origin = f"http://{HOST}:{server.port}"

    def ask(self, method: str, target: str, body=None, headers=None) -> Reply:
        """Send exactly this, without the token."""
        with closing(http.client.HTTPConnection(HOST, self.server.port, timeout=300)) as connection:
            connection.request(method, target, body, headers or {})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())

    def call(self, method: str, path: str, body=None, headers=None, **query) -> Reply:
        headers = {"Authorization": f"Bearer {self.server.token}", **(headers or {})}
        if isinstance(body, dict):
            body, headers["Content-Type"] = json.dumps(body), "application/json"
        return self.ask(method, f"{path}?{urlencode(query, doseq=True)}", body, headers)

    def get(self, path: str, **query) -> Reply:
        return self.call("GET", f"/api{path}", **query)

    def send(self, method: str, path: str, body=None, **query) -> Reply:
        return self.call(method, f"/api{path}", body, **query)

    def id_of(self, name: str) -> str:
        files = self.get("/files", top=500).json
        return next(file["content"] for file in files if Path(file["path"]).name == name)

    def wait_for_indexing(self) -> dict:
        deadline = time.monotonic() + 300
        while (state := self.get("/activity").json["indexing"])["running"]:
            assert time.monotonic() < deadline, "indexing never ended"
            time.sleep(0.05)
        return state


@contextmanager
def serving(folder: Path, paths=()) -> Iterator[Client]:
    """As `framehound serve` does it, but indexing on a thread."""
    with Library(folder) as library:
        with Server(library, port=0) as server:
            arguments = paths, 1, lambda outcome: None
            indexing = threading.Thread(target=server.indexer.work, args=arguments)
            indexing.start()
            yield Client(server)
        indexing.join()


def write_media(folder: Path) -> None:
    make.write_video(folder / "film.mp4", FILM)
    (folder / "film.vtt").write_text(f"WEBVTT\n\n00:01.400 --> 00:02.000\n{SUBTITLE}\n", "utf-8")
    make.write_video(
        folder / "master.mov",
        MASTER,
        codec="prores",
        pixel_format="yuv422p10le",
        metadata={"timecode": "01:00:00:00"},
    )
    for number in range(4):
        make.write_picture(folder / "photos" / f"red{number}.png", tinted(number, (200, 30, 30)))
        make.write_picture(
            folder / "photos" / f"blue{number}.png", tinted(number + 4, (30, 50, 200))
        )
    make.write_picture(folder / "photos" / "twin.png", tinted(0, (200, 30, 30)))
    make.write_picture(folder / ODD_NAME, make.picture(50))
    (folder / "broken.mp4").write_bytes((folder / "film.mp4").read_bytes()[:500])


def tinted(seed: int, color: tuple[int, int, int]) -> np.ndarray:
    return (0.25 * make.picture(seed + 20) + 0.75 * np.array(color)).astype(np.uint8)


def png(rgb: np.ndarray) -> bytes:
    stored = io.BytesIO()
    Image.fromarray(rgb).save(stored, "PNG")
    return stored.getvalue()


def cropped(frame: int) -> bytes:
    """A part of one of the film's frames: 20% to 85% across, 10% to 85% down."""
    return png(FILM[frame][18:153, 64:272])


def nearest_frame(rgb: np.ndarray, frames: list[np.ndarray]) -> int:
    return int(np.argmin([make.difference(rgb, frame) for frame in frames]))


def names(hits: list[dict]) -> list[str]:
    return [Path(hit["path"]).name for hit in hits]
