import shutil
from pathlib import Path

import make
import numpy as np
import pytest
from PIL import Image

from framehound import Library, UsageError, ycbcr_histogram
from framehound.neighbors import clustering
from framehound.search import groups as library_groups

TINTS = {"red": (200, 40, 40), "green": (40, 180, 60), "blue": (40, 60, 210)}


def tinted(tint, seed):
    picture = (0.25 * make.picture(seed) + 0.75 * np.array(TINTS[tint])).astype(np.uint8)
    picture[:20] = TINTS[tint]  # Or a group's intersection histogram would be empty.
    return picture


def add_pictures(folder, tint, seeds):
    (folder / tint).mkdir(exist_ok=True)
    return [make.write_picture(folder / tint / f"{n}.png", tinted(tint, n)) for n in seeds]


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    """The folder of 36 pictures in three tints, and that of a library which holds them."""
    photos, folder = tmp_path_factory.mktemp("photos"), tmp_path_factory.mktemp("indexed")
    for tint in TINTS:
        add_pictures(photos, tint, range(12))
    with Library(folder) as library:
        library.index(photos, jobs=1)
    return photos, folder


@pytest.fixture
def photos(indexed, default_library):
    shutil.copytree(indexed[1], default_library, dirs_exist_ok=True)
    return indexed[0]


def tints(hits):
    return {Path(hit.path).parent.name for hit in hits}


def test_three_groups_are_the_three_tints(photos, run):
    listed = run("groups", "--count", 3, "--json").lines
    assert [group["size"] for group in listed] == [12, 12, 12]
    for group in listed:
        items = run("groups", group["id"], "--json").lines
        assert len(items) == 12
        assert len({Path(item["path"]).parent for item in items}) == 1
        assert items[0]["path"] == group["examples"][0]["path"]


def test_the_tree_lists_each_node_before_its_own(photos, library):
    library.regroup(size=1)
    tree = library.groups(depth=9)
    assert sum(group.size for group in tree if group.parent is None) == 36
    first = tree[0]
    below = tree[1 : 1 + first.subgroups]
    assert {(group.parent, group.depth) for group in below} == {(first.id, 2)}
    assert sum(group.size for group in below) == first.size == len(library.group_items(first.id))


def test_a_groups_histograms_come_from_its_pictures(photos, library):
    group = library.groups()[0].id
    paths = [hit.path for hit in library.group_items(group)]
    members = [ycbcr_histogram(np.asarray(Image.open(path))) for path in paths]
    for kind, combine in {"average": np.mean, "median": np.median, "intersection": np.min}.items():
        assert np.allclose(
            library.group_histogram(group, kind), combine(members, axis=0), atol=2e-3
        )


def test_a_scope_hides_the_other_groups(photos, library):
    shown = library.groups(within=photos / "red")
    assert sum(group.size for group in shown) == 12
    assert tints(hit for group in shown for hit in group.examples) == {"red"}


@pytest.mark.parametrize("kind", ["average", "median", "intersection"])
def test_search_looks_only_in_the_best_groups(kind, photos, library):
    library.regroup(count=3)
    query = ycbcr_histogram(tinted("blue", 99))
    found = library_groups.candidate_segments(library._store, query, 1, kind)
    hits = library.search(like=[tinted("blue", 99)], top=12, groups=1)
    assert sorted(found) == sorted(hit.segment for hit in hits)
    assert tints(hits) == {"blue"}


def test_new_files_join_a_large_librarys_groups(photos, library, tmp_path, monkeypatch):
    monkeypatch.setattr(library_groups, "ALL_PAIRS_UP_TO", 10)
    library.regroup(count=3)
    library.groups()
    monkeypatch.delattr(clustering, "cluster")
    library.index(add_pictures(tmp_path, "green", [50, 51]), jobs=1)
    largest = library.groups()[0]
    assert (largest.size, tints(library.group_items(largest.id))) == (14, {"green"})


def test_forgotten_files_leave_the_groups(photos, library):
    library.groups()
    library.forget(photos / "red")
    assert sum(group.size for group in library.groups()) == 24


def test_the_sheet_is_drawn_and_not_overwritten(photos, run, tmp_path):
    sheet = tmp_path / "groups.png"
    assert run("groups", "--count", 3, "--plot", sheet).status == 0
    drawn = np.asarray(Image.open(sheet).convert("RGB"))
    rows = drawn[[42, 127, 212], 195]
    assert sorted(rows.argmax(axis=1)) == [0, 1, 2]
    assert "--force" in run("groups", "--plot", sheet).err


def test_an_empty_library_has_no_groups(library, run):
    assert library.groups() == []
    assert "nothing to group" in run("groups").err
    with pytest.raises(UsageError, match="no group 7"):
        library.groups(7)
