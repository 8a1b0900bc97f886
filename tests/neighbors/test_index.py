import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from histograms import themed_histograms
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import framehound
from framehound.neighbors.distances import DISTANCES, minkowski
from framehound.neighbors.index import HistogramIndex
from framehound.neighbors.sparse import SparseRows
from framehound.records.errors import UsageError


@pytest.fixture(scope="module")
def rows():
    return themed_histograms(3000, seed=1)


@pytest.fixture(scope="module")
def index(rows):
    return HistogramIndex(rows)


def assert_equals_scan(index, rows, query, top, name):
    scanned = DISTANCES[name](query, rows)
    expected = np.argsort(scanned, kind="stable")[:top]
    found, distances = index.search(query, top=top, distance=name)
    assert found.tolist() == expected.tolist()
    assert distances.tolist() == scanned[expected].tolist()


@pytest.mark.parametrize("name", DISTANCES)
def test_gives_what_a_scan_gives(name, index, rows):
    for query, top in zip([rows[7], *themed_histograms(3, seed=2)], [20, 1, 20, 700], strict=True):
        assert_equals_scan(index, rows, query, top, name)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    arrays(np.int64, st.tuples(st.integers(1, 150), st.integers(1, 6)), elements=st.integers(0, 9)),
    st.sampled_from([1e-7, 1 / 9, 1, 3e4]),
    st.integers(1, 30),
)
def test_is_exact_with_ties_empty_rows_and_any_sums(counts, scale, top):
    query, rows = (counts[0] * scale).astype("f4"), (counts[1:] * scale).astype("f4")
    index = HistogramIndex(rows)
    for name in DISTANCES:
        assert_equals_scan(index, rows, query, top, name)


@pytest.mark.parametrize("name", ["l1", "chi-square", "intersection"])
def test_unpacks_few_rows(name, index, monkeypatch):
    unpacked, dense = [], SparseRows.dense
    monkeypatch.setattr(SparseRows, "dense", lambda s, r: unpacked.extend(r) or dense(s, r))
    index.search(themed_histograms(1, seed=3)[0], distance=name)
    assert 20 <= len(unpacked) < len(index) / 20


def test_takes_a_function(index, rows):
    largest_difference = partial(minkowski, order=np.inf)
    found, _ = index.search(rows[0], top=5, distance=largest_difference)
    assert found.tolist() == np.argsort(largest_difference(rows[0], rows))[:5].tolist()


def test_takes_any_layout_and_keeps_its_own_copy(rows):
    given_rows = np.asfortranarray(rows[:200], dtype=np.float64)
    index = framehound.HistogramIndex(given_rows)
    given_rows[:] = 0
    assert_equals_scan(pickle.loads(pickle.dumps(index)), rows[:200], rows[300], 20, "l1")


def test_serves_several_threads(index, rows):
    with ThreadPoolExecutor(4) as pool:
        firsts = [found[0] for found, _ in pool.map(index.search, rows[:40])]
    assert firsts == list(range(40))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: HistogramIndex([0.5, 0.5]), r"shape \(n, bins\)"),
        (lambda: HistogramIndex([["a"]]), "must be numbers"),
        (lambda: HistogramIndex([[1, 0], [1]]), "must be numbers"),
        (lambda: HistogramIndex([[np.nan, 1]]), "NaN"),
        (lambda: HistogramIndex([[-1, 2]]), "negative"),
        (lambda: HistogramIndex([[1, 0]]).search([1, 0, 0]), "one histogram of 2 bins"),
        (lambda: HistogramIndex([[1, 0]]).search([np.inf, 0]), "infinite"),
        (lambda: HistogramIndex([[1, 0]]).search([1, 0], top=0), "top must be"),
        (lambda: HistogramIndex([[1, 0]]).search([1, 0], distance="l9"), "unknown distance"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(UsageError, match=cause):
        call()
