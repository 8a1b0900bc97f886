"""Small files with words in them, and videos with sound."""

import subprocess
import tempfile
from fractions import Fraction
from pathlib import Path

import av
import make
import numpy as np
from PIL import Image
from PIL.ExifTags import GPS, IFD, Base

RATE = 16_000


def photo(path, seed=0, *, taken=None, place=None, **tags):
    """A JPEG with EXIF tags given by Pillow's names for them."""
    exif = Image.Exif()
    exif.update({Base[name]: value for name, value in tags.items()})
    if taken:
        exif.get_ifd(IFD.Exif)[Base.DateTimeOriginal] = taken
    if place:
        north, east = place
        exif.get_ifd(IFD.GPSInfo).update(
            {
                GPS.GPSLatitudeRef: "NS"[north < 0],
                GPS.GPSLatitude: (abs(north) // 1, abs(north) % 1 * 60, 0),
                GPS.GPSLongitudeRef: "EW"[east < 0],
                GPS.GPSLongitude: (abs(east) // 1, abs(east) % 1 * 60, 0),
            }
        )
    return make.write_picture(path, make.picture(seed), exif=exif)


def film(path, seed=0, **options):
    """Three shots of four seconds each."""
    return make.write_video(path, make.film([20, 20, 20], seed), rate=5, **options)


def srt(*cues):
    """The text of an SRT file, from (start, end, text) in seconds."""

    def clock(seconds):
        return f"00:{int(seconds // 60):02}:{seconds % 60:06.3f}".replace(".", ",")

    return "".join(
        f"{number}\n{clock(start)} --> {clock(end)}\n{text}\n\n"
        for number, (start, end, text) in enumerate(cues, 1)
    )


def remux(path, *sources):
    """The first stream of each of `sources`, together in one file."""
    with av.open(str(path), "w") as output:
        inputs = [av.open(str(source)) for source in sources]
        streams = [output.add_stream_from_template(source.streams[0]) for source in inputs]
        for source, stream in zip(inputs, streams, strict=True):
            with source:
                for packet in source.demux(source.streams[0]):
                    if packet.size:
                        packet.stream = stream
                        output.mux(packet)
    return path


def video_with_sound(path, sound, delay=0.0):
    """One still shot as long as `sound`, which starts `delay` seconds after the picture."""
    with tempfile.TemporaryDirectory() as folder:
        frames = [make.picture(0)] * int(len(sound) / RATE + delay + 1)
        picture = make.write_video(Path(folder, "picture.mp4"), frames, rate=1)
        with av.open(f"{folder}/sound.mka", "w") as output:
            # The default coder can hang on a pure tone.
            stream = output.add_stream("aac", RATE, {"aac_coder": "fast"}, layout="mono")
            frame = av.AudioFrame.from_ndarray(np.float32(sound)[np.newaxis], "fltp", "mono")
            frame.sample_rate, frame.time_base = RATE, Fraction(1, RATE)
            frame.pts = round(delay * RATE)
            output.mux([*stream.encode(frame), *stream.encode()])
        return remux(path, picture, f"{folder}/sound.mka")


def say(text, voice="en-us"):
    """`text` as espeak-ng speaks it."""
    with tempfile.TemporaryDirectory() as folder:
        wave = f"{folder}/speech.wav"
        subprocess.run(["espeak-ng", "-v", voice, "-s", "150", "-w", wave, text], check=True)
        with av.open(wave) as container:
            resampler = av.AudioResampler("flt", "mono", RATE)
            parts = [mono for frame in container.decode() for mono in resampler.resample(frame)]
    return np.concatenate([part.to_ndarray()[0] for part in parts])


def melody(seconds, seed=0):
    """Plucked notes of a pentatonic scale."""
    time = np.arange(int(seconds * RATE)) / RATE
    notes = np.random.default_rng(seed).choice([0, 2, 4, 7, 9, 12], int(seconds * 2) + 1)
    phase = 2 * np.pi * np.cumsum(220 * 2 ** (notes[(time * 2).astype(int)] / 12)) / RATE
    return 0.2 * (np.sin(phase) + 0.4 * np.sin(2 * phase)) * np.exp(-4 * (time % 0.5))


def mixed(seconds, *timed):
    """Silence with each (start, sound) added in."""
    track = np.zeros(int(seconds * RATE), np.float32)
    for start, sound in timed:
        first = round(start * RATE)
        track[first : first + len(sound)] += sound
    return track
