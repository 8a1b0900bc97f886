import shutil

import make
import numpy as np
import pytest
from PIL import Image

from framehound import FramehoundError, Library
from framehound.evaluation import measures
from framehound.evaluation.labels import Item, read_labels
from framehound.evaluation.trial import Trial
from framehound.neighbors.distances import chi_square
from framehound.records.evaluations import Rules
from framehound.records.progress import ignore_progress

CLASSES = {"warm": (128, 118, 114), "cool $x^$": (114, 118, 128), "gray": (120, 120, 120)}


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    """Class folders that overlap in color, with a film and a broken file, and their library."""
    random = np.random.default_rng(0)
    root, folder = tmp_path_factory.mktemp("classes"), tmp_path_factory.mktemp("indexed")
    for name, tint in CLASSES.items():
        (root / name).mkdir()
        for seed in range(5):
            rgb = random.normal(np.add(tint, 9 * seed), 30, (36, 64, 3))
            make.write_picture(root / name / f"{seed}.png", rgb.clip(0, 255).astype(np.uint8))
    (root / "gray" / "broken.jpg").write_bytes(b"\xff\xd8\xff not a picture")
    film = tmp_path_factory.mktemp("film") / "film.mp4"
    make.write_video(film, [frame for seed in (1, 2, 1, 2) for frame in make.shot(seed, 25)])
    with Library(folder) as library:
        library.index([root, film], jobs=1)
    return root, film, folder


@pytest.fixture
def classes(indexed, default_library):
    shutil.copytree(indexed[2], default_library, dirs_exist_ok=True)
    return indexed[0]


def test_the_scores_are_those_of_the_plain_functions(classes, library, run):
    paths = sorted(classes.glob("*/*.png"))
    stored = {hit.path: row for hit, row in library.descriptors("average")}
    rows = np.array([stored[str(path)] for path in paths])
    apart, labels = chi_square(rows[:, None], rows), [path.parent.name for path in paths]
    relevant = measures.relevance(apart, labels)
    outcome = run("evaluate", classes, "--by", "average", "--distance", "chi2", "--k", 3, "--json")
    [found] = outcome.lines
    assert 0.3 < found["mean_average_precision"] < 1
    assert found["mean_average_precision"] == pytest.approx(
        measures.mean_average_precision(relevant)
    )
    assert found["anmrr"] == pytest.approx(measures.anmrr(relevant))
    assert found["precision_at_k"] == pytest.approx(measures.precision_at(relevant, 3))
    with_query = measures.relevance(apart, labels, keep_query=True)
    assert found["bulls_eye"] == pytest.approx(measures.bulls_eye(with_query))
    assert "broken.jpg" in outcome.err


def test_unindexed_files_score_the_same_and_are_not_added(indexed, library):
    with Library(indexed[2]) as full:
        expected = full.evaluate(indexed[0], by="average")
    assert library.evaluate(indexed[0], by="average") == expected
    assert library.status().pictures == 0


def test_compares_methods_and_draws_them(classes, run, tmp_path):
    plot = tmp_path / "curves.png"
    options = "--by", "average", "--distance", "l1", "--distance", "l2", "--queries", 6
    outcome = run("evaluate", classes, *options, "--plot", plot)
    assert [line.split()[2] for line in outcome.out.splitlines()[1:]] == ["l1", "l2"]
    assert "6 queries among 15 items" in outcome.err
    assert np.asarray(Image.open(plot)).std() > 10
    source = classes / "warm" / "0.png"
    assert "source file" in run("evaluate", classes, "--plot", source, "--force").err


def test_times_name_the_shots_of_a_video(indexed, classes, library, tmp_path):
    times = {"0.5": "a", '"1,5"': "b", "00:00:02:10": "a", "3.5": "b"}
    table = tmp_path / "shots.csv"
    table.write_text(
        "path,time,label\n" + "".join(f"{indexed[1]},{t},{n}\n" for t, n in times.items())
    )
    [found] = library.evaluate(table, by="average")
    assert (found.items, found.anmrr) == (4, 0)


def test_reads_a_spreadsheets_csv(tmp_path):
    table = tmp_path / "labels.csv"
    text = 'Label;Path;Note\r\n"chat; été";a b.png;x\r\ndog;a b.png;\r\n;c.png;\r\n;;\r\n'
    table.write_bytes(text.encode("utf-8-sig"))
    assert read_labels(table, tmp_path / "library") == {
        Item(str(tmp_path / "a b.png")): {"chat", "été", "dog"},
        Item(str(tmp_path / "c.png")): set(),
    }


def test_sharing_any_label_is_right_and_loners_ask_nothing():
    trial = Trial([{"a"}, set(), {"a", "b"}, {"b"}, {"c"}], Rules(1, None, "k+1"), ignore_progress)
    found = trial.run([np.float32([3, 5, 4, 2, 1])] * 5, None, None)
    assert found.queries == 3
    assert found.classes == pytest.approx({"a": (1 / 2 + 7 / 12) / 2, "b": (7 / 12 + 1 / 2) / 2})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("file,class\na.png,x\n", "columns: path, label"),
        ("path,label\nnowhere.png,x\n", "such as .*nowhere.png"),
        ("path,label\n,x\n", "line 2 .* names no file"),
        ("path,label\na.png,cat\nb.png,Cat\n", "line 3 .* 'Cat' where another has 'cat'"),
        ("path,label\n", "no two items share a label"),
    ],
)
def test_bad_labels_name_their_cause(text, cause, library, tmp_path):
    (tmp_path / "labels.csv").write_text(text)
    with pytest.raises(FramehoundError, match=cause):
        library.evaluate(tmp_path / "labels.csv")


@pytest.mark.parametrize("option", ["--by", "--distance"])
def test_a_wrong_name_is_refused_before_anything_is_read(option, run, tmp_path):
    outcome = run("evaluate", tmp_path / "absent", option, "nearness")
    assert (outcome.status, "nearness" in outcome.err) == (2, True)


def test_a_mapping_is_one_blend_as_in_search(classes, library):
    [typed] = library.evaluate(classes, by="color=2,texture=1")
    assert library.evaluate(classes, by={"color": 2, "texture": 1}) == [typed]
    assert library.evaluate(classes, by=[{"color": 2, "texture": 1}, "layout"])[0] == typed
