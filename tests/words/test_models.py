"""The real models. `pytest -m models` downloads them, and needs espeak-ng."""

from pathlib import Path

import make
import numpy as np
import pytest
from skimage import data
from words import makers

from framehound.descriptors import meaning
from framehound.descriptors.model_files import find_model, model_folder
from framehound.records.models import DEFAULT_MODELS

pytestmark = pytest.mark.models


def test_descriptions_find_their_pictures(library, tmp_path):
    for number, rgb in enumerate([data.chelsea(), data.coffee(), data.rocket()]):
        make.write_picture(tmp_path / f"{number}.jpg", rgb)
    make.write_video(tmp_path / "3.mp4", [data.astronaut()] * 3)
    library.index(tmp_path, with_="meaning")
    meaning._picture_encoder.cache_clear()
    for words, name in [
        ("A cat", "0.jpg"),
        ("eine Tasse Kaffee", "1.jpg"),
        ("un cohete en la plataforma de lanzamiento", "2.jpg"),
        ("a smiling woman in a space suit", "3.mp4"),
    ]:
        assert Path(library.search(words)[0].path).name == name
    assert meaning._picture_encoder.cache_info().currsize == 0


def test_a_clip_model_in_a_folder_gives_the_vectors_of_its_own_code(tmp_path):
    import torch
    import transformers

    half = {
        "hidden_size": 32,
        "intermediate_size": 32,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
    }
    whisper = model_folder(find_model(DEFAULT_MODELS["speech"], "speech"))
    tokenizer = transformers.AutoTokenizer.from_pretrained(whisper)  # Any tokenizer will do.
    text = {**half, "vocab_size": len(tokenizer), "eos_token_id": tokenizer.eos_token_id}
    config = transformers.CLIPConfig(text_config=text, vision_config=half, projection_dim=24)
    network, prepare = transformers.CLIPModel(config), transformers.CLIPImageProcessorPil()
    for part in (network, tokenizer, prepare):
        part.save_pretrained(tmp_path)
    rgb = make.picture(0)
    with torch.inference_mode():
        inputs = {
            **prepare([rgb], return_tensors="pt"),
            **tokenizer(["a cat"], return_tensors="pt"),
        }
        expected = network.eval()(**inputs)

    model = find_model(str(tmp_path), "meaning")
    assert meaning.picture_encoder(model)([rgb])[0] @ expected.image_embeds[0].numpy() > 0.99
    assert meaning.text_vector(model, "a cat") @ expected.text_embeds[0].numpy() > 0.99


def test_a_spoken_phrase_leads_to_its_moment(library, tmp_path):
    first = makers.say("The lighthouse keeper lost his yellow umbrella.")
    second = makers.say("We will travel to the mountains in the morning.")
    track = makers.mixed(45, (7, first), (28.5, second))
    library.index(makers.video_with_sound(tmp_path / "a.mp4", track), with_="speech")
    for words, time in [("lighthouse keeper", 7), ('"we will travel to the mountains"', 28.5)]:
        [hit] = library.search(words)
        assert hit.start == pytest.approx(time, abs=1)


def test_silence_noise_and_music_give_no_words(library, tmp_path):
    noise = np.random.default_rng(1).normal(0, 0.03, 10 * makers.RATE)
    for number, sound in enumerate([np.zeros(makers.RATE * 5), noise, makers.melody(20, seed=1)]):
        makers.video_with_sound(tmp_path / f"{number}.mp4", sound)
    library.index(tmp_path, with_="speech")
    assert len(library._store.read("SELECT * FROM transcripts WHERE complete")) == 3
    assert library._store.read("SELECT text FROM passages WHERE field = 'speech'") == []
