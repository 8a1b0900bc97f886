"""From a stream of sound to the sentences that are spoken in it."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from statistics import fmean
from typing import NamedTuple

import numpy as np

from framehound.media.sound import SAMPLE_RATE
from framehound.records.arrays import Floats
from framehound.records.terms import printable, terms_of
from framehound.records.words import Passage


class Word(NamedTuple):
    """A word, with the space before it if it has one. `time` counts from the window's start."""

    text: str
    time: float
    log_probability: float


Recognizer = Callable[[Floats], list[Word]]

_WINDOW = 30 * SAMPLE_RATE
_STEP = SAMPLE_RATE // 10
_SILENCE = 10 ** (-60 / 20)
_WORD_SECONDS = 0.5
_PAUSE_SECONDS = 2.0
_LONGEST_SENTENCE = 24
_LEAST_LOG_PROBABILITY = -1.5
_MOST_COMPRESSION = 2.4
_LEAST_SECONDS_PER_WORD = 0.05
_SOUND_LABEL = re.compile(r"\[[^]]*\]?|\([^)]*\)?|\*[^*]*\*|[♪♫][^♪♫]*[♪♫]?")
_SENTENCE_ENDS = tuple(".?!。？！")


def transcribe(
    sound: Iterable[Floats], recognize: Recognizer, start: float = 0.0
) -> Iterator[tuple[list[Passage], float]]:
    """From `start` on, each window's sentences, and the time up to which all has been heard."""
    tape = _Tape(sound)
    tape.advance(round(start * SAMPLE_RATE))
    while len(window := tape.peek(_WINDOW)):
        words, used = _hear(window, recognize)
        sentences = [_passage(sentence, tape.seconds) for sentence in _sentences(words)]
        tape.advance(used)
        yield sentences, tape.seconds


class _Tape:
    """Blocks of sound of any length, read as windows."""

    def __init__(self, blocks: Iterable[Floats]) -> None:
        self._blocks = iter(blocks)
        self._ahead: Floats = np.zeros(0, np.float32)
        self._position = 0

    @property
    def seconds(self) -> float:
        return self._position / SAMPLE_RATE

    def peek(self, count: int) -> Floats:
        parts, length = [self._ahead], len(self._ahead)
        while length < count and (block := next(self._blocks, None)) is not None:
            parts.append(block)
            length += len(block)
        if len(parts) > 1:
            self._ahead = np.concatenate(parts)
        return self._ahead[:count]

    def advance(self, count: int) -> None:
        while count > 0 and (passed := len(self.peek(min(count, _WINDOW)))):
            self._ahead = self._ahead[passed:]
            self._position += passed
            count -= passed


def _hear(window: Floats, recognize: Recognizer) -> tuple[list[Word], int]:
    """The words at the start of `window`, and how many of its samples are done with."""
    levels = _levels(window)
    loud = np.flatnonzero(levels > _SILENCE)
    if not len(loud):
        return [], len(window)
    if loud[0] > 10:
        return [], int(loud[0] - 5) * _STEP
    end = len(window) if len(window) < _WINDOW else _quietest(levels, 24.0, 30.0)
    words = _believable(recognize(window[:end]))
    if words and (resume := words[-1].time + _WORD_SECONDS) < end / SAMPLE_RATE - 6:
        end = _quietest(levels, resume, resume + 1)  # Whisper may stop at a long pause.
    return words, end


def _levels(window: Floats) -> Floats:
    """The amplitude of each tenth of a second."""
    steps = window[: len(window) // _STEP * _STEP].reshape(-1, _STEP)
    levels: Floats = steps.std(axis=1)
    return levels


def _quietest(levels: Floats, earliest: float, latest: float) -> int:
    """The sample between two times at which a cut is least likely to split a word."""
    first, last = (round(seconds * SAMPLE_RATE / _STEP) for seconds in (earliest, latest))
    smooth = np.convolve(levels, [1, 2, 1], "same")[:-1]
    return (first + int(smooth[first:last].argmin())) * _STEP + _STEP // 2


def _believable(words: list[Word]) -> list[Word]:
    """`words` without labels such as "[Music]"; none if they seem invented."""
    text = "".join(word.text for word in words)
    masked = _SOUND_LABEL.sub(lambda label: " " * len(label[0]), text)
    spoken, position = [], 0
    for word in words:
        if terms_of(masked[position : position + len(word.text)]):
            spoken.append(word)
        position += len(word.text)
    return [] if not spoken or _seem_invented(spoken) else spoken


def _seem_invented(words: list[Word]) -> bool:
    """Invented words are improbable, or repeat themselves, or all point at one instant."""
    text = "".join(word.text for word in words).encode()
    gaps = np.diff([word.time for word in words])
    return (
        fmean(word.log_probability for word in words) < _LEAST_LOG_PROBABILITY
        or len(text) > _MOST_COMPRESSION * len(zlib.compress(text))
        or (len(gaps) >= 2 and float(np.median(gaps)) < _LEAST_SECONDS_PER_WORD)
    )


def _sentences(words: list[Word]) -> Iterator[list[Word]]:
    sentence: list[Word] = []
    for word in words:
        if sentence and (
            sentence[-1].text.endswith(_SENTENCE_ENDS)
            or word.time - sentence[-1].time > _PAUSE_SECONDS
            or len(sentence) == _LONGEST_SENTENCE
        ):
            yield sentence
            sentence = []
        sentence.append(word)
    if sentence:
        yield sentence


def _passage(sentence: list[Word], offset: float) -> Passage:
    timed = [
        (part, round(offset + word.time, 2))
        for word in sentence
        for part in printable(word.text).split()
    ]
    parts, starts = zip(*timed, strict=True)
    return Passage("speech", " ".join(parts), starts[0], starts[-1] + _WORD_SECONDS, starts)
