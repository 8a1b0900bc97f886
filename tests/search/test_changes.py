"""Search follows the library as files come and go."""

import shutil
from pathlib import Path

import make
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from framehound import Library, UsageError
from framehound.descriptors.table import DESCRIPTORS
from framehound.search.selection import best_slots
from framehound.store import pieces
from framehound.store.descriptions import undescribed

QUERY = make.picture(0)


def write(folder, seeds):
    return [make.write_picture(folder / f"{seed}.png", make.picture(seed)) for seed in seeds]


def found(library, **options):
    return sorted(Path(hit.path).stem for hit in library.search(**{"like": QUERY, **options}))


def test_new_deleted_and_forgotten_files_with_caches_on_disk(library, tmp_path, monkeypatch):
    monkeypatch.setattr(pieces, "SMALLEST_FILE", 2)
    write(tmp_path, range(3))
    library.index([tmp_path], jobs=1)
    assert found(library) == ["0", "1", "2"] and list(library.folder.glob("cache/**/*.piece"))
    with Library(library.folder) as other:
        assert other.search(like=QUERY) == library.search(like=QUERY)
        write(tmp_path, [3])
        (tmp_path / "1.png").unlink()
        library.index(jobs=1)
        assert found(library) == found(other, by="median") == ["0", "2", "3"]
    library.forget(tmp_path / "0.png")
    assert found(library) == ["2", "3"]


def test_offline_files_are_found_and_described_by_their_thumbnails(library, tmp_path):
    drive = tmp_path / "drive"
    first, _ = write(drive, [0, 1])
    film = make.write_video(drive / "film.mp4", make.film([20, 20]))
    library.index([drive], jobs=1)
    drive.rename(tmp_path / "unplugged")
    hits = library.search(like=first, by="lab")
    assert len(hits) == 4 and hits[0].path == str(first) and hits[0].offline
    assert library.search(like=f"{film}@1.2")[0].start == 0.8
    assert library.thumbnail(hits[0].segment)[8:12] == b"WEBP"


def test_with_is_remembered_and_copies_are_one_hit(library, tmp_path):
    with pytest.raises(UsageError, match="gabber"):
        library.index([tmp_path], with_=["gabber"])
    [original] = write(tmp_path, [0])
    library.index([tmp_path], with_=["glcm", "shape"], jobs=1)
    copy = shutil.copy(original, tmp_path / "copy.png")
    write(tmp_path, [1])
    library.index(jobs=1)
    for name in "glcm", "outline", "silhouette":
        assert undescribed(library._store, DESCRIPTORS[name]) == []
    hit, _ = library.search(like=copy)
    assert (hit.path, hit.copies) == (str(copy), (str(original),))


def test_one_videos_repeated_shots_do_not_flood_a_page(library, tmp_path):
    frames = (make.shot(0, 12) + make.shot(1, 12)) * 6
    make.write_video(tmp_path / "dialogue.mp4", frames)
    make.write_picture(tmp_path / "still.png", np.hstack([frames[0], frames[12][:, :30]]))
    library.index([tmp_path], jobs=1)
    assert found(library, like=frames[5], top=4, repeats=True) == ["dialogue"] * 4
    assert "still" in found(library, like=frames[5], top=4)
    assert len(found(library, like=frames[5])) == 13


@given(st.lists(st.integers(0, 9), max_size=12), st.booleans())
def test_pieces_hold_every_row_once_however_they_grow(tmp_path_factory, batches, damage):
    folder, rows, chain = tmp_path_factory.mktemp("pieces"), [], []

    def fetch(after, most):
        return [row for row in rows if row[0] > after][:most]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pieces, "SMALLEST_FILE", 3)
        patch.setattr(pieces, "LARGEST_FILE", 16)
        for count in batches:
            rows += [
                (2 * n + 1, n, bytes([n]) * (n % 4)) for n in range(len(rows), len(rows) + count)
            ]
            chain = pieces.caught_up(chain, folder, fetch)
        held = [contents(chain)]
        del chain
        for path in list(folder.iterdir())[:damage]:
            path.write_bytes(path.read_bytes()[:-5])
        held.append(contents(pieces.caught_up([], folder, fetch)))
    assert held == [([row[1] for row in rows], b"".join(row[2] for row in rows))] * 2


def contents(chain):
    segments = [segment for piece in chain for segment in piece.segments.tolist()]
    return segments, b"".join(piece.data.tobytes() for piece in chain)


@given(st.lists(st.sampled_from([-np.inf, 0, 0.25, 0.5, 1]), max_size=200), st.integers(1, 8))
def test_best_slots_are_those_of_a_full_sort(values, count):
    scores = np.array(values, np.float32)
    expected = [slot for slot in np.argsort(-scores, kind="stable") if scores[slot] > -np.inf]
    assert best_slots(scores, count).tolist() == expected[:count]
