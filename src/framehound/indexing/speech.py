"""The pass that transcribes each video's sound into the full-text index."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from framehound.analysis.speech import Recognizer, transcribe
from framehound.descriptors.model_files import model_folder
from framehound.media.sound import read_sound
from framehound.records.errors import UnreadableFileError
from framehound.records.models import Model
from framehound.records.progress import OnProgress, Progress
from framehound.records.words import Passage
from framehound.store.database import Store
from framehound.store.files import readable_path
from framehound.store.transcripts import Unheard, extend_transcript, unheard_videos

_SECONDS_PER_COMMIT = 300


def fill_speech(store: Store, model: Model, cores: int, on_progress: OnProgress) -> None:
    """Transcribe what `model` has not heard yet. Offline videos wait for a later run."""
    videos = {
        path: video
        for video in unheard_videos(store, model.version)
        if (path := readable_path(store, video.content))
    }
    total = sum(max(video.duration - video.start, 0) for video in videos.values())
    done = 0.0
    # Loaded by the first sound that is not silence.
    recognizer = cache(lambda: load_recognizer(model_folder(model, on_progress), cores))
    for path, video in videos.items():
        with suppress(UnreadableFileError):
            for until in _transcribe_video(store, path, video, lambda sound: recognizer()(sound)):
                heard = min(until, video.duration) - video.start
                on_progress(Progress("Transcribing seconds of sound", done + heard, total))
        done += video.duration - video.start


def load_recognizer(folder: Path, cores: int) -> Recognizer:
    from framehound.analysis.whisper import Whisper

    return Whisper(folder, cores)


def _transcribe_video(
    store: Store, path: str, video: Unheard, recognize: Recognizer
) -> Iterator[float]:
    """Store the transcript piece by piece, and yield how far it has got."""
    unsaved: list[Passage] = []
    until = video.start
    for passages, until in transcribe(read_sound(path), recognize, video.start):
        unsaved += passages
        if until - video.start >= _SECONDS_PER_COMMIT:
            extend_transcript(store, video, unsaved, until, complete=False)
            video, unsaved = video._replace(start=until), []
        yield until
    extend_transcript(store, video, unsaved, until, complete=True)
