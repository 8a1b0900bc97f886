"""Everything around the speech model, with a recognizer that hears beeps as words."""

import numpy as np
import pytest
from words import makers
from words.makers import RATE

from framehound.analysis.speech import Word, transcribe
from framehound.indexing import speech
from framehound.media.sound import read_sound
from framehound.records.models import Model
from framehound.records.progress import ignore_progress

PITCHES = {400: " alpha", 800: " bravo", 1200: " delta"}
MODEL = Model("beeps", "1")


def beep(pitch):
    return 0.3 * np.sin(2 * np.pi * pitch * np.arange(int(0.3 * RATE)) / RATE)


def hear_beeps(sound):
    steps = sound[: len(sound) // 800 * 800].reshape(-1, 800)
    onsets = np.flatnonzero(np.diff((steps.std(axis=1) > 0.15).astype(int), prepend=0) == 1)
    pitches = np.abs(np.fft.rfft(steps[onsets])).argmax(axis=1) * 20
    return [Word(PITCHES[pitch], at / 20, 0.0) for at, pitch in zip(onsets, pitches, strict=True)]


def sentences(track, recognize):
    blocks = np.array_split(np.float32(track), 50)
    return [passage for passages, _ in transcribe(blocks, recognize) for passage in passages]


def test_each_word_is_heard_once_and_on_time():
    times = [3, 29.9, 33, 60, 100.5]
    found = sentences(makers.mixed(120, *((time, beep(400)) for time in times)), hear_beeps)
    assert [start for p in found for start in p.word_starts] == pytest.approx(times, abs=0.1)


def test_silence_never_reaches_the_model():
    assert sentences(np.zeros(70 * RATE), pytest.fail) == []


@pytest.mark.parametrize(
    ("text", "log_probability", "pace", "expected"),
    [
        ("(upbeat music) Hello there. [Applause]", -0.3, 0.3, ["Hello there."]),
        ("♪ la la ♪", -0.3, 0.3, []),
        ("Around the corner", -2.3, 0.3, []),
        ("Around the corner", -0.3, 0.0, []),
        ("over and " * 20, -0.1, 0.3, []),
    ],
)
def test_labels_guesses_and_loops_are_not_speech(text, log_probability, pace, expected):
    words = [Word(f" {word}", n * pace, log_probability) for n, word in enumerate(text.split())]
    assert [passage.text for passage in sentences(beep(400), lambda sound: words)] == expected


def test_sound_that_starts_late_keeps_its_time(tmp_path):
    path = makers.video_with_sound(tmp_path / "a.mkv", makers.mixed(2, (1, beep(800))), delay=3)
    [word] = hear_beeps(np.concatenate(list(read_sound(str(path)))))
    assert word.time == pytest.approx(4, abs=0.15)


def test_a_stopped_pass_resumes_and_another_model_starts_afresh(library, tmp_path, monkeypatch):
    track = makers.mixed(50, (2, beep(400)), (2.5, beep(800)), (45, beep(1200)))
    library.index(makers.video_with_sound(tmp_path / "a.mp4", track))
    heard = []

    def recognize(sound):
        heard.extend(words := hear_beeps(sound))
        return words

    def stop_midway(progress):
        if progress.done > 30:
            raise KeyboardInterrupt

    monkeypatch.setattr(speech, "_SECONDS_PER_COMMIT", 10)
    monkeypatch.setattr(speech, "model_folder", lambda *_: None)
    monkeypatch.setattr(speech, "load_recognizer", lambda *_: recognize)
    with pytest.raises(KeyboardInterrupt):
        speech.fill_speech(library._store, MODEL, 1, stop_midway)
    assert library.search("delta") == []
    for _ in range(2):
        speech.fill_speech(library._store, MODEL, 1, ignore_progress)
    assert [word.text for word in heard] == [" alpha", " bravo", " delta"]

    speech.fill_speech(library._store, Model("beeps", "2"), 1, ignore_progress)
    for word, time in [("alpha", 2), ("bravo", 2.5), ("delta", 45)]:
        assert [hit.start for hit in library.search(word)] == pytest.approx([time], abs=1)
