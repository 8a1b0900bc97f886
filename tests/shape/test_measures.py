import numpy as np
import pytest
from drawn_shapes import POLYGONS, mask_of
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import ndimage, spatial
from skimage import measure

import framehound

blobs = arrays(bool, (9, 11), fill=st.nothing()).filter(np.any)


def brute_force_rectangle(mask):
    """The sides of the smallest rectangle around the pixels' corners, by trying every angle."""
    corners = (np.argwhere(mask)[:, None] + [(0, 0), (0, 1), (1, 0), (1, 1)]).reshape(-1, 2)
    hull = corners[spatial.ConvexHull(corners).vertices] @ [1, 1j]
    turned = hull * np.exp(1j * np.radians(np.arange(0, 90, 0.02)))[:, None]
    sides = np.array([np.ptp(turned.real, axis=1), np.ptp(turned.imag, axis=1)])
    return np.sort(sides[:, sides.prod(axis=0).argmin()])


@pytest.mark.parametrize("name", POLYGONS)
def test_rectangularity_agrees_with_trying_every_angle(name):
    mask = mask_of(name, degrees=25)
    expected = mask.sum() / brute_force_rectangle(mask).prod()
    assert framehound.rectangularity(mask) == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize(
    ("name", "expected"), [("bar", 1), ("disk", np.pi / 4), ("triangle", 1 / 2)]
)
def test_rectangularity_of_textbook_shapes(name, expected):
    assert framehound.rectangularity(mask_of(name)) == pytest.approx(expected, abs=0.02)


def test_elongatedness_of_a_bar_at_any_angle():
    straight, slanted = np.ones((10, 50), bool), mask_of("bar", degrees=33)
    assert framehound.elongatedness(straight) == pytest.approx(5)
    assert framehound.elongatedness(straight, curved=True) == pytest.approx(5)
    short, long = brute_force_rectangle(slanted)
    assert framehound.elongatedness(slanted) == pytest.approx(long / short, rel=0.01)


def test_only_curved_elongatedness_sees_that_a_ring_is_long():
    ring = mask_of("disk", radius=95) & ~mask_of("disk", radius=70)
    assert framehound.elongatedness(ring) == pytest.approx(1, abs=0.02)
    assert framehound.elongatedness(ring, curved=True) == pytest.approx(np.pi * 165 / 25, rel=0.12)


def test_solidity_agrees_with_scikit_image():
    mask = mask_of("star", radius=90)
    expected = measure.regionprops(mask.astype(int))[0].solidity
    assert framehound.solidity(mask) == pytest.approx(expected, abs=0.01)


def test_chain_code_of_a_worked_example():
    wedge = np.array([[1, 0, 0], [1, 1, 0], [1, 1, 1]], bool)
    assert framehound.chain_code(wedge).tolist() == [6, 6, 0, 0, 3, 3]
    assert framehound.chain_code(wedge, normalized=True).tolist() == [0, 2, 0, 3, 0, 3]


@pytest.mark.parametrize("name", ["arrow", "star"])
def test_chain_code_walks_exactly_the_boundary_pixels(name):
    mask = mask_of(name, degrees=10)
    steps = np.exp(0.25j * np.pi * framehound.chain_code(mask))
    moves = np.column_stack([-steps.imag, steps.real]).round().astype(int)
    visited = np.argwhere(mask)[0] + moves.cumsum(axis=0)
    boundary = np.argwhere(mask & ~ndimage.binary_erosion(mask))
    assert np.array_equal(np.unique(visited, axis=0), boundary)


def test_normalized_chain_code_survives_a_quarter_turn():
    mask = mask_of("ell", degrees=20)
    codes = [framehound.chain_code(m, normalized=True) for m in (mask, np.rot90(mask))]
    assert np.array_equal(*codes)


def test_signature_of_a_square_follows_its_formula():
    along_side = np.arange(64) % 16 / 8 - 1
    expected = np.hypot(1, along_side)
    found = framehound.signature(np.ones((41, 41), bool), points=64)
    assert found == pytest.approx(expected / expected.mean())


@pytest.mark.parametrize("name", ["triangle", "ell", "arrow", "cross", "star"])
def test_polygon_finds_the_corners_that_were_drawn(name):
    drawn = np.array(POLYGONS[name]) * 80 * np.exp(1j * np.radians(17)) + 100 + 100j
    found = framehound.polygon_approximation(mask_of(name, radius=80, degrees=17))
    assert len(found) == len(drawn)
    assert np.abs((found @ [1, 1j])[:, None] - drawn).min(axis=0).max() < 3


def test_medial_axis_holds_disks_that_rebuild_the_region():
    mask = mask_of("arrow", degrees=30)
    radii = framehound.medial_axis(mask)
    axis = radii > 0
    assert radii[axis] == pytest.approx(ndimage.distance_transform_edt(mask)[axis])
    reach = spatial.distance.cdist(np.argwhere(mask), np.argwhere(axis)) <= radii[axis]
    assert reach.any(axis=1).mean() > 0.99
    assert axis.sum() < 0.12 * mask.sum()


@pytest.mark.parametrize(("name", "tips"), [("bar", 2), ("ell", 2), ("cross", 4), ("star", 5)])
@pytest.mark.parametrize("degrees", [0, 31])
def test_skeleton_graph_has_a_tip_for_each_limb(name, tips, degrees):
    graph = framehound.skeleton_graph(mask_of(name, degrees=degrees))
    assert np.count_nonzero(graph.degrees == 1) == tips
    assert len(graph.branches) == len(graph.nodes) - 1


def test_skeleton_graph_of_a_ring_is_one_loop():
    ring = mask_of("disk", radius=60) & ~mask_of("disk", radius=40)
    (loop,) = framehound.skeleton_graph(ring).branches
    assert loop.start == loop.end
    assert loop.length == pytest.approx(2 * np.pi * 50, rel=0.08)


@given(blobs)
def test_thinning_keeps_pieces_and_holes(mask):
    thin = framehound.thinned(mask)
    assert not (thin & ~mask).any()
    assert measure.euler_number(thin, 2) == measure.euler_number(mask, 2)


@given(blobs)
def test_measures_are_sound_for_any_mask(mask):
    assert 0 < framehound.rectangularity(mask) <= 1
    assert framehound.elongatedness(mask) >= 1
    assert framehound.signature(mask).mean() == pytest.approx(1)
    assert all(mask[y, x] for x, y in framehound.polygon_approximation(mask))
    graph = framehound.skeleton_graph(mask)
    assert len(graph.nodes)
    for branch in graph.branches:
        assert np.array_equal(branch.path[[0, -1]], graph.nodes[[branch.start, branch.end]])


@pytest.mark.parametrize("name", ["rectangularity", "chain_code", "signature", "skeleton_graph"])
def test_an_empty_mask_or_a_color_picture_is_refused(name):
    with pytest.raises(framehound.UsageError, match="empty"):
        getattr(framehound, name)(np.zeros((5, 5), bool))
    with pytest.raises(framehound.UsageError, match="two dimensions"):
        getattr(framehound, name)(np.ones((5, 5, 3)))
