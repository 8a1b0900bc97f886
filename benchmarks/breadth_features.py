"""Every feature, as Python, the command line and HTTP spell it, with its floor."""

import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from urllib.parse import urlencode

import breadth_floors as floors
from footage import decoded, display, write_video

from framehound import Library

STILL_FRAME = 120
CLIP_FRAMES = 100
TEXT_EXPORTS = {
    "csv": "csv",
    "edl": "edl",
    "otio": "otio",
    "fcpxml": "fcpxml",
    "vtt": "vtt",
    "mpeg7": "xml",
    "storyboard": "html",
}


@dataclass(frozen=True)
class Feature:
    """`command` gives the arguments anew for each run. `http` is a path below /api."""

    name: str
    floor: floors.Floor
    python: Callable[[], object]
    command: Callable[[], list[object]] | None = None
    http: str | None = None


class Features:
    """The features on one library, which holds `video` and `photos`."""

    def __init__(self, library, video, photos, labels, scratch, upload):
        self.library, self.video, self.photos, self.labels = library, video, photos, labels
        self.scratch, self.upload = scratch, upload
        status = library.status()
        self.roots, self.items = [*map(Path, status.roots)], status.shots + status.pictures
        self.ids = {Path(file.path): file.content for file in library.files()}

    def __iter__(self):
        for topic in self.upkeep, self.finding, self.searching, self.exports, self.others:
            yield from topic()
        yield from self.viewing()

    def command(self, *arguments):
        return lambda: [*arguments, "--library", self.library.folder]

    def query(self, sql, name="SQLite query"):
        return floors.query(self.library.folder, sql, name)

    def upkeep(self):
        library = self.library
        count = self.query("SELECT count(*) FROM segments")
        yield Feature("status", count, library.status, self.command("status"), "/status")
        yield Feature(
            "index, unchanged", floors.walk(self.roots), library.index, self.command("index")
        )
        yield self.indexing("index, a video", floors.decode(self.video), [self.video])
        yield self.indexing("index, photos", floors.pictures(self.photos), self.photos)
        copies = [shutil.copy(photo, self.scratch) for photo in self.photos[:10]]
        for copy in map(Path, copies):
            copy.write_bytes(copy.read_bytes() + b"unlike the original")
        yield Feature(
            "index and forget, 10 photos",
            floors.pictures(copies),
            lambda: (library.index(copies, jobs=1), library.forget(copies)),
        )
        integrity = self.query("PRAGMA integrity_check", "SQLite's own check")
        yield Feature("check", integrity, library.check, self.command("check"))

    def indexing(self, name, floor, paths):
        new_folder = partial(tempfile.mkdtemp, dir=self.scratch)

        def python():
            with Library(new_folder()) as library:
                library.index(paths, jobs=1)

        return Feature(
            name, floor, python, lambda: ["index", *paths, "--jobs", 1, "--library", new_folder()]
        )

    def finding(self):
        library, still, clip = self.library, self.scratch / "still.jpg", self.scratch / "clip.mp4"
        frames = list(islice(decoded(self.video), STILL_FRAME, STILL_FRAME + CLIP_FRAMES))
        frames[0].to_image().save(still)
        write_video(clip, frames, *display(self.video))
        for verb, query, floor in (
            ("locate", still, floors.scan(self.items, [still])),
            ("trace", clip, floors.decode(clip)),
        ):
            call, path = partial(getattr(library, verb), query), f"/uploads/{self.upload(query)}"
            yield Feature(verb, floor, call, self.command(verb, query), f"{path}/{verb}")
        # A whole large library would outlast all the other features together.
        among = [self.video, *self.photos]
        yield Feature(
            "duplicates",
            floors.all_pairs(len(among)),
            partial(library.duplicates, within=among),
            self.command("duplicates", *(f"--in={path}" for path in among)),
        )

    def searching(self):
        first, second, third = self.photos[:3]
        yield self.search("an example", like=[first])
        for by in "color", "texture", "shape", "arrangement":
            yield self.search(f"by {by}", like=[first], by=by)
        yield self.search("feedback", like=[first, second], unlike=[third])
        yield self.search("a region", like=[first], region="0.2,0.2,0.8,0.8")
        yield self.search("filtered", like=[first], kind="shot", min_duration=1)
        yield self.search("color shares", color="orange 30%, blue 40%")
        yield self.search("a sketch", sketch=first)
        yield self.search("relations", where="blue above green")
        yield self.search("words", words=self.video.stem.split("_")[0])

    def search(self, name, words=None, **options):
        arguments, address = [words] if words else [], [("top", 20), ("q", words or "")]
        for option, given in options.items():
            for value in given if isinstance(given, list) else [given]:
                arguments += [f"--{option.replace('_', '-')}", value]
                address.append((option, self.ids.get(value, value)))
        return Feature(
            f"search, {name}",
            floors.scan(self.items, [*options.get("like", []), *options.get("unlike", [])]),
            partial(self.library.search, words, **options),
            self.command("search", *arguments),
            None if options.keys() & {"region", "sketch"} else f"/search?{urlencode(address)}",
        )

    def exports(self):
        rows = self.query("SELECT * FROM segments LIMIT 50")
        yield Feature(
            "shots",
            rows,
            partial(self.library.shots, self.video),
            self.command("shots", self.video),
        )
        for format, suffix in TEXT_EXPORTS.items():
            # MPEG-7 describes every frame anew.
            floor = floors.decode(self.video) if format == "mpeg7" else rows
            yield self.export(format, f"export.{suffix}", floor)
        yield self.export("keyframes", "keyframes", floors.decode(self.video))
        encode = partial(floors.transcode, self.video, self.scratch / "floor.mp4", "veryfast")
        seconds = 4
        summary = encode(round(seconds * display(self.video)[1]))
        yield self.export("summary", "summary.mp4", summary, length=seconds)
        yield self.export("clips", "clips", encode())

    def export(self, format, name, floor, **options):
        output = self.scratch / name
        flags = [f"--{option}={value}" for option, value in options.items()]
        return Feature(
            f"export, {format}",
            floor,
            partial(self.library.export, self.video, format, output, force=True, **options),
            self.command("export", self.video, "--format", format, "-o", output, "--force", *flags),
        )

    def others(self):
        library, (first, second), sheet = self.library, self.photos[:2], self.scratch / "sheet.png"
        scan, row = floors.scan(self.items), self.query("SELECT * FROM files LIMIT 1")
        yield Feature("groups", scan, library.groups, self.command("groups"), "/groups")
        yield Feature(
            "evaluate",
            floors.all_pairs(len(self.photos)),
            partial(library.evaluate, self.labels),
            self.command("evaluate", self.labels),
        )
        yield Feature(
            "describe",
            floors.plot(first, sheet),
            partial(library.describe, first, sheet, force=True),
            self.command("describe", first, "-o", sheet, "--force"),
        )
        yield Feature(
            "compare",
            floors.pictures([first, second]),
            partial(library.compare, first, second),
            self.command("compare", first, second),
        )
        tag, suggest = partial(library.tag, first, "kept"), partial(library.suggest_tags, "kept")
        yield Feature("tag add", row, tag, self.command("tag", "add", "kept", first))
        yield Feature("tag list", row, library.tags, self.command("tag", "list"), "/keywords")
        yield Feature("tag suggest", scan, suggest, self.command("tag", "suggest", "kept"))

    def viewing(self):
        library, content = self.library, self.ids[self.video]
        path, rows = f"/files/{content}", self.query("SELECT * FROM segments LIMIT 60")
        frames = f"start_frame=0&end_frame={CLIP_FRAMES}"
        yield Feature("list of files", rows, partial(library.covers, top=60), http="/files")
        yield Feature("details", rows, partial(library.details, content), http=path)
        yield Feature("basket", rows, library.basket, http="/basket")
        thumbnail = partial(library.thumbnail_at, content)
        yield Feature("thumbnail", rows, thumbnail, http=f"{path}/thumbnail")
        yield Feature(
            "two stills",  # The decoder keeps the last one, so a single still would cost nothing.
            floors.decode(self.video, STILL_FRAME),
            lambda: [library.still(content, frame) for frame in (STILL_FRAME, 0)],
        )
        yield Feature(
            "strip",
            floors.decode(self.video, CLIP_FRAMES),
            partial(library.strip, content, 0, CLIP_FRAMES),
            http=f"{path}/strip?{frames}",
        )
        yield Feature(
            "preview",
            floors.transcode(self.video, self.scratch / "floor.mp4", "ultrafast", CLIP_FRAMES),
            partial(library.preview, content, 0, CLIP_FRAMES),
            http=f"{path}/preview?{frames}",
        )
