import io
import os
import shutil

import make
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageFont, ImageOps

from framehound import UnreadableFileError, UsageError
from framehound.media.seeking import FrameSource, read_timeline

SIZE = 320, 180


def jpeg(image):
    image.save(saved := io.BytesIO(), "JPEG", quality=60)
    return Image.open(saved)


def captioned(image):
    draw = ImageDraw.Draw(image := image.copy())
    draw.rectangle((0, 150, 320, 180), "navy")
    draw.text((160, 165), "Breaking news tonight", "white", ImageFont.load_default(18), "mm")
    draw.ellipse((280, 8, 312, 30), "red")
    return image


def in_a_page(image):
    page = Image.new("RGB", (520, 300), "white")
    page.paste(image, (20, 30))
    ImageDraw.Draw(page).text((20, 225), "A title\nand many comments below it", "black")
    page.paste(Image.fromarray(make.picture(9, (140, 80))), (360, 30))
    return page


def photographed(image):
    tilt = 1.25, 0.06, -50, -0.03, 1.3, -30, 0.0002, 0.0001
    return image.transform((380, 240), Image.Transform.PERSPECTIVE, tilt, Image.Resampling.BICUBIC)


EDITS = {
    "jpeg": jpeg,
    "thumbnail": lambda image: image.resize((160, 90)),
    "portrait bars": lambda image: ImageOps.pad(image, (320, 568), color="white"),
    "caption": captioned,
    "mirror": ImageOps.mirror,
    "grade": lambda image: ImageEnhance.Contrast(image.point(lambda v: v * 0.8)).enhance(1.25),
    "gray": lambda image: image.convert("L"),
    "square": lambda image: ImageOps.fit(image, (180, 180)),
    "turned": lambda image: image.rotate(-90, expand=True),
}


def still(archive, frame=80, name="a.mp4"):
    return Image.fromarray(archive.frames[name][frame])


@pytest.mark.parametrize("frame", [0, 5, 37, 59, 60, 131, 154])
def test_an_untouched_still_gives_its_very_frame(archive, frame):
    answer = archive.library.locate(archive.frames["a.mp4"][frame])
    [match] = answer.matches
    assert answer.found
    assert (match.path, match.frame) == (str(archive.folder / "a.mp4"), frame)
    assert (match.time, match.region) == (frame / 25, (0, 0, 1, 1))
    assert match.timecode == f"01:00:{frame // 25:02}:{frame % 25:02}"


@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_still_is_found(archive, edit):
    match = archive.library.locate(EDITS[edit](still(archive))).matches[0]
    assert (match.verdict, match.path) == ("same", str(archive.folder / "a.mp4"))
    assert abs(match.frame - 80) <= 2
    assert (match.mirrored, match.rotation) == (edit == "mirror", 90 * (edit == "turned"))


@pytest.mark.parametrize("edit", [in_a_page, photographed])
def test_a_still_within_another_picture_is_found_in_its_shot(archive, edit):
    match = archive.library.locate(edit(still(archive))).matches[0]
    assert (match.verdict, match.path) == ("same", str(archive.folder / "a.mp4"))
    assert 60 <= match.frame < 105


def test_a_cropped_photo_says_which_part_it_shows(archive):
    crop = Image.open(archive.folder / "photo.jpg").crop((60, 80, 510, 380))
    [match] = archive.library.locate(ImageOps.mirror(crop)).matches
    assert (match.verdict, match.frame, match.time, match.mirrored) == ("same", None, None, True)
    assert match.region == pytest.approx((0.1, 0.2, 0.85, 0.95), abs=0.01)


@pytest.mark.parametrize("seed", range(500, 506))
def test_a_still_from_elsewhere_is_not_found(archive, seed):
    assert not archive.library.locate(make.picture(seed, SIZE)).found


def test_a_shared_caption_and_logo_make_no_match(tmp_path, library):
    frames = [np.array(captioned(Image.fromarray(frame))) for frame in make.shot(1, 20, SIZE)]
    black = np.array(captioned(Image.new("RGB", SIZE)))
    library.index(make.write_video(tmp_path / "news.mp4", frames + [black] * 20))
    assert not library.locate(captioned(Image.fromarray(make.picture(2, SIZE)))).found
    answer = library.locate(black)
    assert not answer.found
    assert "featureless" in answer.note


def test_a_still_scene_gives_the_span_that_fits(tmp_path, library):
    scene = make.picture(4, SIZE)
    frames = make.shot(1, 20, SIZE) + [scene] * 150 + make.shot(2, 20, SIZE)
    library.index(make.write_video(tmp_path / "held.mp4", frames))
    [match] = library.locate(scene).matches
    assert (match.first_frame, match.last_frame) == (20, 169)


def test_every_occurrence_is_listed_and_scopes_narrow_them(tmp_path, library):
    shot, other = make.shot(1, 30, SIZE), make.shot(2, 30, SIZE)
    twice = make.write_video(tmp_path / "twice.mp4", shot + other + shot)
    once = make.write_video(tmp_path / "b" / "once.mp4", other + shot)
    library.index(tmp_path)

    def found(**scope):
        return sorted((m.path, m.frame) for m in library.locate(shot[10], **scope).matches)

    assert found() == [(str(once), 40), (str(twice), 10), (str(twice), 70)]
    assert found(within=once.parent) == found(not_within=twice) == [(str(once), 40)]


def test_an_offline_video_is_found_from_the_index_alone(archive, tmp_path, library):
    drive = shutil.copytree(archive.folder, tmp_path / "drive")
    library.index(drive)
    shutil.rmtree(drive)
    [match] = library.locate(jpeg(still(archive))).matches
    assert (match.verdict, match.frame) == ("same", 80)
    assert drive.is_relative_to(match.offline)
    assert library.locate(archive.folder / "photo.jpg").found
    assert not library.locate(make.picture(500, SIZE)).found


def test_files_indexed_later_are_found_and_a_damaged_cache_is_rebuilt(tmp_path, library, run):
    for seed in range(3):
        photo = make.write_picture(tmp_path / f"{seed}.png", make.picture(seed, SIZE))
        library.index(photo)
        assert library.locate(photo).found
    for cached in library.folder.glob("cache/footage*/*/anchors.codes.npy"):
        cached.unlink()
        cached.write_bytes(b"damaged")
    assert [line["found"] for line in run("locate", tmp_path, "--json").lines] == [True] * 3


def test_a_file_that_holds_something_else_now_is_no_answer(tmp_path, library):
    still = make.picture(1, SIZE)
    photo, copy = (make.write_picture(tmp_path / name, still) for name in ("a.png", "b.png"))
    library.index([photo, copy])
    make.write_picture(photo, make.picture(2, SIZE))
    os.utime(copy, (0, 0))
    assert [match.path for match in library.locate(still).matches] == [str(copy)]
    shutil.copy(photo, copy)
    answer = library.locate(still)
    assert (answer.matches, "has changed since it was indexed" in answer.note) == ([], True)


def test_an_empty_path_is_not_the_current_folder(library):
    with pytest.raises(UsageError, match="empty"):
        list(library.locate_all(""))


def test_the_exact_rule_keeps_the_shot_of_a_lossless_frame(tmp_path, library):
    path = tmp_path / "lossless.mkv"
    make.write_video(path, make.film([30, 30, 30]), codec="ffv1", pixel_format="bgr0")
    library.index(path)
    with FrameSource(path, read_timeline(path)) as source:
        [candidate] = library.locate(source.frame(45).rgb(), exact=True).candidates
    assert (candidate.start_frame, candidate.end_frame) == (30, 60)
    assert 0 < candidate.coefficient < 1


def test_a_folder_gets_a_line_for_each_still_even_an_unreadable_one(archive, tmp_path, run):
    frames = range(0, 120, 5)
    for frame in frames:
        still(archive, frame, "b.mp4").save(tmp_path / f"{frame:03}.png")
    (tmp_path / "broken.jpg").write_bytes(b"\xff\xd8\xff\xe0 not much of a picture")
    outcome = run("locate", tmp_path, "--json", "--jobs", 2, "--library", archive.library.folder)
    *found, broken = outcome.lines
    assert outcome.status == 0
    assert [line["matches"][0]["frame"] for line in found] == list(frames)
    assert (broken["found"], broken["matches"], bool(broken["error"])) == (False, [], True)


def test_python_raises_for_an_unreadable_still(archive, tmp_path):
    with pytest.raises(UnreadableFileError, match=r"missing\.png"):
        archive.library.locate(tmp_path / "missing.png")


def test_the_table_says_what_was_done(archive, tmp_path, run):
    ImageOps.mirror(still(archive)).save(tmp_path / "still.png")
    out = run("locate", tmp_path / "still.png", "--library", archive.library.folder).out
    assert "01:00:03:05" in out
    assert "mirrored" in out
