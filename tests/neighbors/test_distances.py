import math

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import special, stats
from scipy.spatial import distance as scipy_distance

from framehound.neighbors import distances
from framehound.neighbors.distances import DISTANCES, bin_similarity, distance_name
from framehound.records.errors import UsageError

BINS = 24


def opencv(a, b, method):
    return cv2.compareHist(a.astype(np.float32), b.astype(np.float32), method)


def on_a_line(a, b):
    pairs = [(i, j) for i in range(BINS) for j in range(BINS)]
    d = a - b
    return math.sqrt(sum(d[i] * d[j] * (1 - abs(i - j) / (BINS - 1)) for i, j in pairs))


INDEPENDENT = {
    "l1": scipy_distance.cityblock,
    "l2": scipy_distance.euclidean,
    "minkowski": lambda a, b: scipy_distance.minkowski(a, b, 3),
    "chi-square": lambda a, b: opencv(a, b, cv2.HISTCMP_CHISQR_ALT) / 4,
    "intersection": lambda a, b: 1 - opencv(a, b, cv2.HISTCMP_INTERSECT),
    "kl": lambda a, b: (special.xlogy(a, a + 1e-6) - special.xlogy(a, b + 1e-6)).sum(),
    "jeffrey": lambda a, b: 2 * scipy_distance.jensenshannon(a, b) ** 2,
    "quadratic": on_a_line,
    "cosine": scipy_distance.cosine,
}


@pytest.fixture
def rows():
    random = np.random.default_rng(0)
    counts = random.random((12, BINS)) * (random.random((12, BINS)) < 0.5)
    return counts / counts.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("name", DISTANCES)
def test_equals_an_independent_computation_on_all_pairs(name, rows):
    expected = [[INDEPENDENT[name](a, b) for b in rows] for a in rows]
    assert np.allclose(DISTANCES[name](rows[:, None], rows), expected, rtol=1e-5, atol=1e-6)


@pytest.mark.parametrize("name", DISTANCES)
def test_single_precision_stays_single(name, rows):
    single = rows.astype(np.float32)
    assert DISTANCES[name](single[0], single).dtype == np.float32


@settings(max_examples=40, derandomize=True, deadline=None)
@given(arrays(np.int64, (2, 6), elements=st.integers(0, 50)).filter(lambda c: c.any(1).all()))
def test_distances_are_finite_zero_on_self_and_mostly_symmetric(counts):
    a, b = counts / counts.sum(axis=1, keepdims=True)
    for name, distance in DISTANCES.items():
        assert distance(a, a) == pytest.approx(0, abs=1e-12)
        assert -1e-7 <= distance(a, b) < math.inf
        assert name == "kl" or distance(a, b) == pytest.approx(distance(b, a), abs=1e-7)


@pytest.mark.parametrize("order", [0.5, 1, 2, 7, math.inf])
def test_minkowski_orders(order, rows):
    expected = scipy_distance.minkowski(rows[0], rows[1], order)
    assert distances.minkowski(rows[0], rows[1], order=order) == pytest.approx(expected)


def test_unsigned_counts_do_not_wrap():
    assert distances.l1(np.uint8([1, 200]), np.uint8([200, 1])) == 398


def test_intersection_finds_a_part_but_not_the_reverse():
    part, whole = [3, 1, 0], [5, 1, 94]
    assert distances.intersection(part, whole) == 0
    assert distances.intersection(whole, part) == pytest.approx(0.96)


def test_unsmoothed_kullback_leibler_is_the_textbook_one(rows):
    mean = rows.mean(axis=0)
    found = distances.kullback_leibler(rows[0], mean, smoothing=0)
    assert found == pytest.approx(stats.entropy(rows[0], mean))
    assert distances.kullback_leibler([0.5, 0.5], [1, 0], smoothing=0) == math.inf


def test_quadratic_form_follows_the_bins_centers(rows):
    centers = np.random.default_rng(1).random((BINS, 3))
    apart = scipy_distance.cdist(centers, centers)
    expected = scipy_distance.mahalanobis(rows[0], rows[1], 1 - apart / apart.max())
    found = distances.quadratic(rows[0], rows[1], similarity=bin_similarity(centers))
    assert found == pytest.approx(expected)


def test_spellings():
    assert [distance_name(s) for s in ("L1", "chi_square", "chi2")] == ["l1", *["chi-square"] * 2]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: distance_name("nearness"), "choose from l1"),
        (lambda: distances.l1([1, 0], [1, 0, 0]), "2 bins with 3"),
        (lambda: distances.minkowski([1], [1], order=0), "above 0"),
        (lambda: distances.quadratic([1, 0], [0, 1], similarity=np.eye(3)), "2 by 2"),
    ],
)
def test_bad_arguments_name_their_cause(call, cause):
    with pytest.raises(UsageError, match=cause):
        call()
