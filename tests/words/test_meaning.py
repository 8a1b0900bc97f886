"""Everything around the image-text model, with one that knows three colors."""

from pathlib import Path

import make
import numpy as np
import pytest

from framehound import FramehoundError
from framehound.descriptors import meaning, model_files
from framehound.descriptors.encodings import unit
from framehound.indexing import models as model_passes
from framehound.search import words as word_search

COLORS = {"red": (200, 40, 40), "green": (40, 200, 40), "blue": (40, 40, 200)}


def tinted(color, seed=0):
    return np.uint8(0.6 * np.array(COLORS[color]) + 0.4 * make.picture(seed))


class ColorModel:
    """A model folder's weights file says in which order its vectors hold the channels."""

    batch_size = 2

    def __init__(self):
        self.seen = []

    def pictures(self, model):
        self.order = self._order(model)
        return self

    def __call__(self, pictures, cores=None):
        self.seen += pictures
        return unit(np.float32([rgb.mean(axis=(0, 1)) for rgb in pictures]))[:, self.order]

    def text(self, model):
        return lambda text: unit(
            np.float32([1 + 9 * (name in text) for name in COLORS])[self._order(model)]
        )

    def _order(self, model):
        return list(map(int, (model_files.model_folder(model) / "model.safetensors").read_text()))


@pytest.fixture
def model(monkeypatch):
    model = ColorModel()
    meaning.text_vector.cache_clear()
    monkeypatch.setattr(meaning, "_picture_encoder", model.pictures)
    monkeypatch.setattr(meaning, "_text_encoder", model.text)
    for module in (model_files, model_passes, word_search):
        monkeypatch.setattr(module, "has_runtime", lambda: True)
    return model


@pytest.fixture
def choice(tmp_path):
    def choice(order="012", kind="siglip"):
        folder = tmp_path / f"{kind}{order}"
        folder.mkdir(exist_ok=True)
        (folder / "model.safetensors").write_text(order)
        (folder / "config.json").write_text(f'{{"model_type": "{kind}"}}')
        return f"meaning={folder}"

    return choice


@pytest.fixture
def photos(tmp_path):
    for number, color in enumerate(COLORS):
        make.write_picture(tmp_path / "photos" / f"{number}.png", tinted(color, number))
    return tmp_path / "photos"


def best(library, *words, **options):
    return Path(library.search(*words, **options)[0].path).name


def test_the_choice_is_remembered_and_nothing_is_embedded_twice(library, photos, model, choice):
    library.index(photos, jobs=1)
    library.index(with_=choice(), jobs=1)
    assert best(library, "something green") == "1.png"
    make.write_picture(photos / "3.png", np.uint8(np.full((40, 40, 3), (0, 250, 0))))
    library.index(jobs=1)
    assert best(library, "something green") == "3.png"
    assert best(library, like=photos / "2.png", by="meaning") == "2.png"
    assert len(model.seen) == 4


def test_a_stopped_pass_resumes(library, photos, model, choice):
    def stop(progress):
        if progress.task == "Embedding" and progress.done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        library.index(photos, with_=choice(), jobs=1, on_progress=stop)
    assert len(library.search("red")) == 2
    library.index(jobs=1)
    assert len(library.search("red")) == len(model.seen) == 3


def test_two_models_are_never_mixed(library, photos, model, choice):
    for order in ["012", "201", "012"]:
        library.index(photos, with_=choice(order), jobs=1)
        assert [best(library, color) for color in COLORS] == ["0.png", "1.png", "2.png"]
    assert len(model.seen) == 6
    (photos.parent / "siglip012" / "model.safetensors").write_text("120")
    with pytest.raises(FramehoundError, match="has changed"):
        library.search("a new text")


def test_a_wrong_model_is_refused_and_the_old_one_stays(library, photos, model, choice):
    library.index(photos, with_=choice(), jobs=1)
    with pytest.raises(FramehoundError, match="is a whisper model"):
        library.index(with_=choice("210", "whisper"), jobs=1)
    library.index(jobs=1)
    assert best(library, "blue") == "2.png"


def test_a_recurring_view_is_embedded_once(library, tmp_path, model, choice):
    frames = [view for view in [tinted("red", 1), tinted("blue", 2)] * 2 for _ in range(15)]
    library.index(make.write_video(tmp_path / "talk.mp4", frames), with_=choice(), jobs=1)
    assert len(model.seen) == 2
    assert sorted(hit.start_frame for hit in library.search("blue", top=2, repeats=True)) == [
        15,
        45,
    ]


def test_a_long_shot_is_found_where_it_shows_the_thing(library, tmp_path, model, choice):
    stripes = [
        make.shot(seed, 1)[0] * 0.3 + 0.7 * np.array(c) for seed, c in enumerate(COLORS.values())
    ]
    panorama = np.uint8(np.hstack(stripes))
    width = panorama.shape[1] // 3
    frames = [panorama[:, left : left + width] for left in range(0, 2 * width, width // 160 or 1)]
    video = make.write_video(tmp_path / "pan.mp4", frames, rate=10)
    library.index(video, with_=choice(), jobs=1)
    [shot] = library.shots(video)
    red, blue = (library.search(color)[0] for color in ("red", "blue"))
    assert 0 == red.start < red.end <= blue.start < blue.end == shot.end


def test_an_offline_file_is_embedded_from_its_thumbnail(library, photos, model, choice):
    library.index(photos, jobs=1)
    photos.rename(photos.with_name("unplugged"))
    library.index(with_=choice(), jobs=1)
    assert best(library, "blue") == "2.png"


def test_words_that_are_there_come_before_meaning(library, photos, model, choice):
    library.index(photos, with_=choice(), jobs=1)
    library.tag(photos / "2.png", "red")
    assert [Path(hit.path).name for hit in library.search("red", top=2)] == ["2.png", "0.png"]
    assert best(library, "red", by="meaning") == "0.png"
    assert len(library.search('"red"')) == 1


def test_words_and_feedback_combine(library, photos, model, choice):
    library.index(photos, with_=choice(), jobs=1)
    assert best(library, "red or green", like=photos / "1.png") == "1.png"
    assert best(library, "red or green", unlike=photos / "1.png") == "0.png"
    assert best(library, "blue or green", color="blue") == "2.png"


def test_without_the_extra_the_rest_works(library, run, photos, model, choice, monkeypatch):
    library.index(photos, with_=choice(), jobs=1)
    for module in (model_files, model_passes, word_search):
        monkeypatch.setattr(module, "has_runtime", lambda: False)
    assert best(library, "2.png") == "2.png"
    assert "[semantic]" in run("search", "red").err
    for arguments in [("search", "red", "--by", "meaning"), ("index", "--with", "speech")]:
        outcome = run(*arguments)
        assert outcome.status == 1
        assert "[semantic]" in outcome.err
    assert run("index").status == 0


def test_evaluate_says_that_meaning_needs_indexed_files(library, model, choice, photos):
    library.index(photos / "0.png", with_=choice(), jobs=1)
    with pytest.raises(FramehoundError, match=r"first index those such as .*1\.png"):
        library.evaluate(photos, by="meaning")
