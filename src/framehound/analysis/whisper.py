"""Whisper, run on one window of sound, with a time and a probability for each word."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from framehound.analysis.speech import Word
from framehound.descriptors.runtime import best_device, fastest_type, inference, load
from framehound.media.sound import SAMPLE_RATE
from framehound.records.arrays import Floats, Integers

_SECONDS_PER_STEP = 0.02
_MOST_NO_SPEECH = 0.6
_MOST_TOKENS = 220
_LOOP_TOKENS = 24
_ENDS_UNSPACED = re.compile("[。、，？！]$")


class Whisper:
    """Greedy decoding, with no text carried over between windows, so that errors do not spread."""

    def __init__(self, folder: Path, cores: int) -> None:
        self._cores = cores
        self._features = load(transformers.WhisperFeatureExtractor, folder)
        self._tokenizer = load(transformers.AutoTokenizer, folder)
        device = best_device()
        network = load(
            transformers.WhisperForConditionalGeneration, folder, dtype=fastest_type(device)
        )
        self._network = network.to(device)
        self._tokens = network.generation_config
        self._end = self._tokenizer.eos_token_id
        layers, heads = network.config.decoder_layers, network.config.decoder_attention_heads
        upper_half = [(layer, h) for layer in range(layers // 2, layers) for h in range(heads)]
        self._alignment_heads = getattr(self._tokens, "alignment_heads", None) or upper_half

    def __call__(self, sound: Floats) -> list[Word]:
        """What is said in up to 30 seconds of `sound`."""
        with inference(self._cores):
            encoded = self._encode(sound)
            prompt = self._prompt(encoded)
            steps = list(self._decode(encoded, prompt)) if prompt else []
        if not steps or _is_looping([token for token, _, _ in steps]):
            return []
        tokens, log_probabilities, attention = zip(*steps, strict=True)
        audible = max(round(len(sound) / SAMPLE_RATE / _SECONDS_PER_STEP), 1)
        times = _ordered_peaks(np.stack(attention)[:, :audible]) * _SECONDS_PER_STEP
        return list(self._words(tokens, times.tolist(), log_probabilities))

    def _encode(self, sound: Floats) -> Any:
        spectrum = self._features(sound, sampling_rate=SAMPLE_RATE, return_tensors="pt")
        features = spectrum.input_features.to(self._network.device, self._network.dtype)
        # Fused attention is faster, but only the plain kind shows where the decoder listens.
        self._network.set_attn_implementation("sdpa")
        encoded = self._network.get_encoder()(features)
        self._network.set_attn_implementation("eager")
        return encoded

    def _step(self, encoded: Any, tokens: list[int], cache: Any) -> Any:
        return self._network(
            encoder_outputs=encoded,
            decoder_input_ids=torch.tensor([tokens], device=self._network.device),
            cache=cache,
            use_cache=True,
            output_attentions=True,
        )

    def _prompt(self, encoded: Any) -> list[int] | None:
        """The tokens that ask for a transcript in the likeliest language; None if nobody speaks."""
        start, untimed = self._tokens.decoder_start_token_id, self._tokens.no_timestamps_token_id
        first = self._step(encoded, [start], None).logits[0, -1].float().softmax(-1)
        no_speech = untimed - 1
        if first[no_speech] > _MOST_NO_SPEECH:
            return None
        if not getattr(self._tokens, "is_multilingual", False):
            return [start, untimed]
        languages = list(self._tokens.lang_to_id.values())
        language = languages[first[languages].argmax()]
        return [start, language, self._tokens.task_to_id["transcribe"], untimed]

    def _decode(self, encoded: Any, prompt: list[int]) -> Iterator[tuple[int, float, Floats]]:
        """Each token, its log probability, and the attention that it paid to each time step."""
        output = self._step(encoded, prompt, None)
        tokens: list[int] = []
        while len(tokens) < _MOST_TOKENS and not _is_looping(tokens):
            # Nothing is suppressed: forbidden to write "[Music]", the model invents words.
            logits = output.logits[0, -1, : self._end + 1].float()
            log_probability, token = logits.log_softmax(-1).max(0)
            if token == self._end:
                return
            tokens.append(int(token))
            rows = [output.cross_attentions[at][0, head, -1] for at, head in self._alignment_heads]
            attention = torch.stack(rows).float().mean(0).cpu().numpy()
            yield tokens[-1], float(log_probability), attention
            output = self._step(encoded, tokens[-1:], output.cache)

    def _words(
        self, tokens: tuple[int, ...], times: list[float], log_probabilities: tuple[float, ...]
    ) -> Iterator[Word]:
        """Tokens joined into words. In Chinese and Japanese, a whole clause counts as one."""
        decode = partial(self._tokenizer.decode, clean_up_tokenization_spaces=False)
        first = 0
        for end in range(1, len(tokens) + 1):
            text, following = decode(tokens[first:end]), decode(tokens[end : end + 1])
            if end == len(tokens) or following.startswith(" ") or _ENDS_UNSPACED.search(text):
                yield Word(text, times[first], float(np.mean(log_probabilities[first:end])))
                first = end


def _is_looping(tokens: list[int]) -> bool:
    """Whether the latest tokens repeat a short pattern, which would go on to the limit."""
    latest = tokens[-_LOOP_TOKENS:]
    periods = range(1, _LOOP_TOKENS // 3 + 1)
    return len(latest) == _LOOP_TOKENS and any(latest[p:] == latest[:-p] for p in periods)


def _ordered_peaks(attention: Floats) -> Integers:
    """One time step for each token, never going back, with the most attention in all.

    Unlike dynamic time warping, this does not stretch a word over the pause before it.
    """
    totals = attention.copy()
    for row in range(1, len(totals)):
        totals[row] += np.maximum.accumulate(totals[row - 1])
    peaks = [int(totals[-1].argmax())]
    for earlier in totals[-2::-1]:
        peaks.append(int(earlier[: peaks[-1] + 1].argmax()))
    return np.array(peaks[::-1])
