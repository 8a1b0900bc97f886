"""How near to its moment a spoken phrase is found, and whether other sound gives words.

python benchmarks/speech.py DATA    (needs espeak-ng)
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from markdown_tables import print_table

import framehound

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from words import makers

PHRASES = [
    "the orange submarine left the harbor at dawn",
    "my grandmother keeps seven chickens",
    "please close the window before the storm arrives",
    "the museum opens a new exhibition on Friday",
    "we forgot the tickets on the kitchen table",
    "a small dragon sleeps under the bridge",
    "the engineer measured the temperature twice",
    "children were playing football in the park",
    "nobody expected the volcano to erupt",
    "her favorite instrument is the violin",
    "the library will be closed next week",
    "take the second street after the hospital",
]
VOICES = ["en-us", "en-gb", "en-us+f3"]
# Each has long stretches of music or engine noise. Their transcripts are printed, to be read.
SOUNDTRACKS = ["sintel_trailer_720p.mp4", "tears_of_steel_battle.webm", "rocket_launch.webm"]


def spoken_track(random, longest_pause):
    timed, clock = [], 0.0
    for number, phrase in enumerate(PHRASES):
        clock += random.uniform(0.3, longest_pause)
        timed.append((clock, makers.say(phrase, VOICES[number % len(VOICES)])))
        clock += len(timed[-1][1]) / makers.RATE
    return makers.mixed(clock + 1, *timed), [start for start, _ in timed]


def phrase_row(library, folder, name, track, starts):
    video = makers.video_with_sound(folder / f"{name}.mp4", track)
    cpu = time.process_time()
    library.index(video, with_=["speech"])
    speed = len(track) / makers.RATE / (time.process_time() - cpu)
    errors = [
        abs(hit.start - start)
        for phrase, start in zip(PHRASES, starts, strict=True)
        for hit in library.search(phrase, within=video, top=1)
    ]
    near = sum(error <= 2 for error in errors)
    worst = f"{max(errors, default=0):.2f} s"
    return [name, f"{len(errors)} of {len(PHRASES)}", near, worst, f"{speed:.0f}"]


def transcript(library, video):
    library.index(video, with_=["speech"])
    rows = library._store.read(
        "SELECT start_time, text FROM passages JOIN files USING (content)"
        " WHERE origin = 'sound' AND files.path = ? ORDER BY start_time",
        [bytes(video.resolve())],
    )
    return " ".join(f"[{start:.0f}] {text}" for start, text in rows) or "no words"


def main(data, folder):
    random = np.random.default_rng(7)
    sparse, sparse_starts = spoken_track(random, 15)
    dense, dense_starts = spoken_track(random, 1)
    tracks = [
        ("long pauses", sparse, sparse_starts),
        ("short pauses", dense, dense_starts),
        ("over music", dense + makers.melody(90, seed=2)[: len(dense)] / 4, dense_starts),
    ]
    others = {
        "silence": np.zeros(60 * makers.RATE),
        "noise": random.normal(0, 0.02, 60 * makers.RATE),
        **{f"melody {seed}": makers.melody(60, seed) for seed in range(20, 25)},
    }
    videos = [makers.video_with_sound(folder / f"{name}.mp4", others[name]) for name in others]
    videos += [data / "video" / "edited" / name for name in SOUNDTRACKS]
    with framehound.Library(folder / "library") as library:
        rows = [[video.name, transcript(library, video)] for video in videos]
        print_table("Other sound", ["Video", "Transcript"], rows)
        header = ["Track", "Found", "Within 2 s", "Largest error", "Seconds a CPU second"]
        print_table("Phrases", header, [phrase_row(library, folder, *track) for track in tracks])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
