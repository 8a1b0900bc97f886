import numpy as np
import pytest
from drawn_shapes import POLYGONS, mask_of
from hypothesis import given
from hypothesis import strategies as st

from framehound import shape_distances, shape_vector
from framehound.descriptors.alignment import alignment_costs, mirrored_views, point_views
from framehound.descriptors.shape import shape_spectra
from framehound.descriptors.silhouettes import angular_radial_moments, outline

NAMES = list(POLYGONS)
MODELS = np.array([shape_vector(mask_of(name)) for name in NAMES])


@given(
    name=st.sampled_from(NAMES),
    radius=st.integers(25, 120),
    degrees=st.integers(0, 359),
    mirrored=st.booleans(),
    x=st.integers(130, 170),
)
def test_blind_to_position_size_rotation_and_mirroring(name, x, **pose):
    query = shape_vector(mask_of(name, center=(x, 150), size=300, **pose))
    distances = shape_distances(query, MODELS)
    assert NAMES[distances.argmin()] == name
    assert distances.min() < 0.6 * np.sort(distances)[1]
    quick = np.abs(shape_spectra(MODELS) - shape_spectra(query[None])).sum(axis=1)
    assert NAMES[quick.argmin()] == name


def test_mirrored_views_are_the_views_of_the_mirror_image():
    points = outline(mask_of("ell", degrees=10))[None]
    expected = point_views(points[:, ::-1] * [-1, 1])
    assert mirrored_views(point_views(points)) == pytest.approx(expected, abs=1e-4)


def test_alignment_agrees_with_plain_dynamic_programming():
    views = point_views(np.array([outline(mask_of(name)) for name in ("ell", "arrow")]))

    def plain(first, second):
        totals = np.zeros(64)
        for point in first.T[::2]:
            reached = [np.roll(totals, step) + 0.07 * abs(step - 2) for step in range(5)]
            totals = np.min(reached, axis=0) + np.abs(second.T - point).mean(axis=1)
        return totals.min() / 32

    expected = min(plain(views[0], views[1]), plain(mirrored_views(views)[0], views[1]))
    assert alignment_costs(views, np.array([[0, 1]])) == pytest.approx([expected], rel=1e-4)


def test_moments_of_a_disk_follow_their_integral():
    radii = (np.arange(1000) + 0.5) / 1000
    expected = [abs(np.mean(2 * radii * np.cos(np.pi * n * radii / 2**0.5))) for n in range(4)]
    moments = angular_radial_moments(mask_of("disk"))
    assert moments[:, 0] == pytest.approx(expected, abs=0.01)
    assert moments[:, 1:].max() < 0.02


def test_a_hole_counts():
    disk = mask_of("disk")
    rings = [disk & ~mask_of("disk", radius=radius) for radius in (40, 44)]
    to_disk, to_ring = shape_distances(
        shape_vector(rings[0]), np.array([shape_vector(disk), shape_vector(rings[1])])
    )
    assert to_ring < to_disk / 2


def test_a_logo_in_pieces_is_seen_whole():
    sliced = mask_of("arrow", radius=90)
    sliced[:, 50:56] = sliced[:, 90:96] = sliced[:, 130:136] = False
    assert NAMES[shape_distances(shape_vector(sliced), MODELS).argmin()] == "arrow"


def test_reranking_follows_a_chain_of_look_alikes():
    def blends(start, end, steps):
        aligned = min(
            (np.roll(end[:128], 2 * shift) for shift in range(64)),
            key=lambda points: np.abs(points - start[:128]).sum(),
        )
        return np.linspace(start, np.concatenate([aligned, end[128:]]), steps)

    model = dict(zip(NAMES, MODELS, strict=True))
    chain = blends(model["bar"], model["arrow"], 30)
    rows = np.vstack([chain, blends(model["star"], model["cross"], 40)])
    pull = shape_distances(chain[0], rows) / (shape_distances(chain[0], rows, rerank=False) + 1e-9)
    assert pull[1:15].max() < 0.9
    assert pull[30:].min() > 0.99


def test_blank_pictures_match_nothing_and_copies_match_exactly():
    blank = shape_vector(np.zeros((4, 4), bool))
    rows = np.vstack([blank, *[MODELS[0]] * 40])
    assert shape_distances(MODELS[0], rows) == pytest.approx([1] + [0] * 40, abs=1e-5)
    assert (shape_distances(blank, rows) == 1).all()
    assert 0 < shape_distances(MODELS[0], MODELS[1:2])[0] < 1


@pytest.mark.parametrize("size", [(1, 1), (1, 300), (2, 2)])
def test_degenerate_figures_have_a_finite_description(size):
    assert np.isfinite(shape_spectra(shape_vector(np.ones(size, bool))[None])).all()
