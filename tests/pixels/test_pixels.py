import io

import make
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from framehound.pixels.bars import content_box
from framehound.pixels.color import rgb_to_ycbcr, ycbcr_to_rgb
from framehound.pixels.frame import GRID_SHAPE, RgbFrame
from framehound.pixels.scale import average_cells, cells_of, shrink
from framehound.records.errors import UsageError

PICTURE = make.picture(2, (320, 180))
SIDES = st.integers(1, 40) | st.integers(250, 600)


def area_weights(start, end, length, cells):
    edges, pixels = np.linspace(start, end, cells + 1)[:, np.newaxis], np.arange(length)
    covered = (np.minimum(pixels + 1, edges[1:]) - np.maximum(pixels, edges[:-1])).clip(0)
    return covered / covered.sum(axis=1, keepdims=True)


@given(SIDES, SIDES, SIDES, SIDES, st.sampled_from([0, 250]))
def test_shrink_is_the_area_mean(width, height, new_width, new_height, darkest):
    plane = np.random.default_rng(0).integers(darkest, 256, (height, width), np.uint8)
    down, across = (
        area_weights(0, height, height, new_height),
        area_weights(0, width, width, new_width),
    )
    assert np.abs(shrink(plane, new_width, new_height) - down @ plane @ across.T).max() < 0.51


@given(st.floats(0, 40), st.floats(0, 20), st.floats(41, 90), st.floats(21, 70))
def test_the_mean_of_any_rectangle(left, top, right, bottom):
    plane = np.random.default_rng(0).integers(0, 2**16, (70, 90), np.uint16)
    means = np.empty((3, 5), np.float32)
    average_cells(
        plane, cells_of((left, top, right, bottom), *means.shape[::-1], plane.itemsize), means
    )
    expected = area_weights(top, bottom, 70, 3) @ plane @ area_weights(left, right, 90, 5).T
    assert means == pytest.approx(expected, rel=1e-4)


def test_shrink_takes_views_and_refuses_nonsense():
    mirrored = PICTURE[:, ::-1]
    mirrored.flags.writeable = False
    assert shrink(mirrored, 32, 18).shape == (18, 32, 3)
    assert make.difference(shrink(mirrored, 32, 18), shrink(PICTURE, 32, 18)[:, ::-1]) < 0.05
    with pytest.raises(UsageError):
        shrink(PICTURE, 0, 5)


def test_ycbcr_is_jpegs():
    rgb = np.random.default_rng(0).integers(0, 256, (50, 70, 3), np.uint8)
    planes = rgb_to_ycbcr(rgb).astype(int)
    assert np.abs(planes.transpose(1, 2, 0) - Image.fromarray(rgb).convert("YCbCr")).max() <= 1
    assert np.abs(ycbcr_to_rgb(planes).astype(int) - rgb).max() <= 1


@pytest.mark.parametrize("level", [0, 16])
@pytest.mark.parametrize(("rows", "columns"), [(0, 0), (31, 0), (0, 100), (20, 40), (160, 0)])
def test_bars_are_found_to_the_pixel(rows, columns, level):
    boxed = np.pad(PICTURE, ((rows, rows), (columns, columns), (0, 0)), constant_values=level)
    assert content_box(boxed) == (columns, rows, columns + 320, rows + 180)


def test_bars_survive_a_small_jpeg():
    boxed = np.pad(PICTURE, ((30, 30), (0, 0), (0, 0)))
    stored = io.BytesIO()
    Image.fromarray(boxed).resize((160, 120)).save(stored, "JPEG", quality=60)
    inside, expected = np.empty(GRID_SHAPE, np.uint8), np.empty(GRID_SHAPE, np.uint8)
    assert RgbFrame(np.array(Image.open(stored))).content_grid(inside)
    RgbFrame(PICTURE).grid(expected)
    assert make.difference(inside, expected) < 3


def test_subtitles_in_a_bar_do_not_hide_it():
    boxed = np.pad(PICTURE, ((40, 40), (0, 0), (0, 0)))
    boxed[236:246, 130:190] = 255
    assert content_box(boxed) == (0, 40, 320, 220)


def test_darkness_is_not_a_bar():
    title, night, black = np.zeros((3, 180, 320), np.uint8)
    title[70:110, 130:190] = 255
    night[50:] = 90
    for picture in (title, night, black):
        assert content_box(picture) == (0, 0, 320, 180)


@pytest.mark.parametrize("size", [(1, 1), (3, 500), (500, 2)])
def test_tiny_pictures(size):
    frame, grid = RgbFrame(np.full((*size, 3), 90, np.uint8)), np.zeros(GRID_SHAPE, np.uint8)
    assert not frame.content_grid(grid)
    frame.grid(grid)
    assert np.all(grid[0] == 90)
    assert np.all(frame.rgb(100) == 90)
