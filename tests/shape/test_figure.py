import io

import numpy as np
import pytest
from drawn_shapes import BLACK, BLUE, GREEN, RED, WHITE, YELLOW, mask_of, painted, scene
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from skimage import measure

from framehound import figure_mask, segment_regions

STAR = mask_of("star")


def overlap(first, second):
    return (first & second).sum() / (first | second).sum()


@pytest.mark.parametrize(
    ("ink", "ground"),
    [(BLACK, WHITE), (WHITE, BLACK), (RED, GREEN), ((225, 225, 225), WHITE), (YELLOW, WHITE)],
)
def test_any_ink_on_any_ground(ink, ground):
    assert np.array_equal(figure_mask(painted(STAR, ink, ground)), STAR)


@pytest.mark.parametrize("opacity", [255, 70])
def test_white_on_transparency(opacity):
    rgba = np.dstack([painted(STAR, WHITE, WHITE), STAR * np.uint8(opacity)])
    assert np.array_equal(figure_mask(rgba), STAR)


def test_an_opaque_alpha_channel_is_ignored():
    rgba = np.dstack([painted(STAR), np.full(STAR.shape, 255, np.uint8)])
    assert np.array_equal(figure_mask(rgba), STAR)


def test_a_logo_keeps_its_pale_parts_through_jpeg():
    logo = painted(STAR, BLACK)
    logo[:100][STAR[:100]] = 180
    file = io.BytesIO()
    Image.fromarray(logo).save(file, "JPEG", quality=50)
    assert overlap(figure_mask(np.array(Image.open(file))), STAR) > 0.95


@pytest.mark.parametrize("colors", [(BLACK, WHITE), (WHITE, BLACK)])
def test_a_tightly_cropped_letter_is_the_figure(colors):
    letter = np.ones((90, 70), bool)
    letter[:35, 20:50] = letter[55:, 20:50] = False
    assert np.array_equal(figure_mask(painted(letter, *colors)), letter)


def test_a_figure_may_run_off_the_edge():
    bust = mask_of("disk", radius=80, center=(100, 190))
    assert np.array_equal(figure_mask(painted(bust)), bust)


def test_the_bars_of_a_letterboxed_slide_are_no_figure():
    bars = ((60, 60), (0, 0))
    slide = np.pad(painted(STAR), (*bars, (0, 0)))
    assert np.array_equal(figure_mask(slide), np.pad(STAR, bars))


def test_a_subject_before_sky_and_grass():
    rgb = painted(STAR, RED, BLUE)
    rgb[110:][~STAR[110:]] = GREEN
    noise = np.random.default_rng(0).integers(-10, 10, rgb.shape)
    assert overlap(figure_mask((rgb + noise).astype(np.uint8)), STAR) > 0.85


def test_a_blank_picture_has_no_figure():
    assert not figure_mask(scene(BLUE)).any()


def test_segmentation_recovers_the_areas_that_were_painted():
    rgb = scene(BLUE, (GREEN, 0, 60, 100, 100), (RED, 20, 30, 45, 80), (YELLOW, 70, 10, 85, 30))
    truth = measure.label(rgb[..., 1])
    noise = np.random.default_rng(0).integers(-10, 10, rgb.shape)
    labels = segment_regions((rgb + noise).astype(np.uint8))
    assert labels.max() == 3
    for region in range(4):
        assert max(overlap(labels == region, truth == area) for area in range(1, 5)) > 0.85


@given(st.integers(1, 40), st.integers(1, 40), st.integers(1, 6))
def test_regions_are_few_connected_and_sorted_by_size(height, width, most):
    rgb = np.random.default_rng(height).integers(0, 256, (height, width, 3), np.uint8)
    labels = segment_regions(rgb, most=most)
    sizes = np.bincount(labels.ravel())
    assert labels.shape == figure_mask(rgb).shape == (height, width)
    assert measure.label(labels + 1).max() == len(sizes) <= most
    assert (np.diff(sizes) <= 0).all()
