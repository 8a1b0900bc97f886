import shutil
from pathlib import Path

import make
import numpy as np
import pytest
from PIL import Image

from framehound import Library

SIZE = 320, 180


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    folder = tmp_path_factory.mktemp("collection")
    film, photo = make.film([50, 50, 50], 1, SIZE), make.picture(8, (480, 320))
    small = [np.array(Image.fromarray(frame).resize((192, 108))) for frame in film]
    make.write_video(folder / "train/film.mp4", film)
    make.write_video(folder / "train/other.mp4", make.film([40], 2, SIZE))
    make.write_video(folder / "test/edit.mp4", make.shot(3, 25, (192, 108)) + small[75:125])
    make.write_picture(folder / "train/photo.png", photo)
    make.write_picture(folder / "train/crop.jpg", photo[30:290, 40:420])
    make.write_picture(folder / "test/alone.png", make.picture(9, SIZE))
    shutil.copy(folder / "train/other.mp4", folder / "train/other copy.mp4")
    with Library(tmp_path_factory.mktemp("collection-library")) as library:
        library.index(folder)
        yield library, folder


def names(groups):
    return [[Path(item.path).name for item in group.items] for group in groups]


def test_shared_footage_copies_and_crops_are_grouped_with_the_best_first(collection):
    shared, *others = groups = collection[0].duplicates()
    assert names(groups) == [
        ["film.mp4", "edit.mp4"],
        ["other copy.mp4", "other.mp4"],
        ["photo.png", "crop.jpg"],
    ]
    extents = [(item.start, item.end) for item in shared.items]
    assert np.allclose(extents, [(3, 5), (1, 3)], atol=0.1)
    assert [group.overlap for group in others] == [1.6, None]


def test_two_photos_of_one_painting_are_no_copies(library, tmp_path):
    painting = Image.fromarray(make.picture(8, (480, 320)))
    tilt = 0.95, 0.05, 5, 0, 0.98, 5, 0, 0.0003
    aside = painting.transform(painting.size, Image.PERSPECTIVE, tilt, Image.BICUBIC)
    library.index(make.write_picture(tmp_path / "front.png", np.array(painting)))
    assert library.locate(aside).found
    library.index(make.write_picture(tmp_path / "aside.png", np.array(aside)))
    assert library.duplicates() == []


def test_a_repeat_inside_a_copy_is_no_group_of_its_own(library, tmp_path):
    loop = make.shot(4, 30, SIZE)
    make.write_video(tmp_path / "a.mp4", loop + make.shot(5, 20, SIZE) + loop)
    make.write_video(tmp_path / "b.mkv", loop + make.shot(5, 20, SIZE) + loop)
    library.index(tmp_path)
    assert [group.overlap for group in library.duplicates()] == [3.2]


def test_against_lists_only_what_leaks(collection, run):
    library, folder = collection
    sides = "--in", folder / "test", "--against", folder / "train"
    [group] = run("duplicates", *sides, "--json", "--library", library.folder).lines
    assert [Path(item["path"]).name for item in group["items"]] == ["film.mp4", "edit.mp4"]
    assert library.duplicates(within=folder / "test") == []
