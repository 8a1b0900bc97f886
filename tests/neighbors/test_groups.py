import numpy as np
import pytest
from histograms import themed_histograms
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import pdist

from framehound.evaluation.measures import retrieval_accuracy
from framehound.neighbors import clustering
from framehound.neighbors.distances import intersection
from framehound.records.errors import UsageError
from framehound.search.group_index import GROUP_HISTOGRAMS, GroupIndex


@pytest.fixture(scope="module")
def rows():
    return themed_histograms(1500, seed=1)


@pytest.fixture(scope="module")
def index(rows):
    return GroupIndex(rows)


def recall(index, rows, **options):
    return np.mean(
        [
            retrieval_accuracy(index.search(q, **options)[0], intersection(q, rows).argsort()[:20])
            for q in themed_histograms(15, seed=2)
        ]
    )


def test_unrefined_groups_are_those_of_wards_clustering(rows):
    expected = cut_tree(linkage(pdist(rows[:200], "cityblock") / 2, "ward"), 15).ravel()
    found = GroupIndex(rows[:200], count=15, refine=False).tree.group_of
    assert np.array_equal(found[:, None] == found, expected[:, None] == expected)


def test_each_node_holds_the_average_of_its_members(index, rows):
    nodes = np.arange(len(index.tree.parents))
    expected = [rows[index.tree.members(node)].mean(axis=0) for node in nodes]
    assert len(nodes) > index.tree.groups
    assert np.allclose(index.tree.averages.dense(nodes), expected, atol=1e-6)


def test_a_group_has_a_median_and_an_intersection(index, rows):
    members = rows[index.tree.members(3)]
    assert np.allclose(index.histogram(3, "median"), np.median(members, axis=0))
    assert np.array_equal(index.histogram(3, "intersection"), members.min(axis=0))


@pytest.mark.parametrize("kind", GROUP_HISTOGRAMS)
def test_flat_search_opens_exactly_the_best_groups(kind, index, rows):
    groups = range(index.tree.groups)
    ranked = intersection(rows[0], [index.histogram(group, kind) for group in groups]).argsort()
    members = np.concatenate([index.tree.members(group) for group in ranked[:4]])
    found, _ = index.search(rows[0], len(members), best=4, histogram=kind, flat=True)
    assert sorted(found) == sorted(members)


def test_the_walk_finds_most_neighbors_in_few_comparisons(index, rows):
    compared = []

    def counting(query, others):
        compared.append(len(others))
        return intersection(query, others)

    assert recall(index, rows, best=12, distance=counting) > 0.9
    assert sum(compared) / 15 < len(rows) / 8


def test_a_large_collection_is_never_compared_all_with_all(rows, monkeypatch):
    sizes, all_pairs = [], clustering.intersection_distances
    monkeypatch.setattr(clustering, "ALL_PAIRS_UP_TO", 300)
    monkeypatch.setattr(
        clustering, "intersection_distances", lambda a, b: sizes.append(len(a)) or all_pairs(a, b)
    )
    assert recall(GroupIndex(rows), rows) > 0.9
    assert max(sizes) == 300


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    arrays(np.int64, st.tuples(st.integers(1, 70), st.just(4)), elements=st.integers(0, 3)),
    st.integers(1, 9),
)
def test_every_row_is_in_one_group_and_all_groups_give_the_exact_answer(counts, size):
    rows = counts.astype(np.float32)
    index = GroupIndex(rows, size=size)
    assert sorted(index.tree.members(index.tree.TOP)) == list(range(len(rows)))
    expected = np.argsort(intersection(rows[0], rows), kind="stable")[:5]
    assert index.search(rows[0], 5, best=len(rows))[0].tolist() == expected.tolist()


def test_more_groups_are_opened_to_fill_the_page(index, rows):
    assert len(index.search(rows[0], top=100, best=1)[0]) == 100


def test_bad_settings_name_their_cause(index, rows):
    with pytest.raises(UsageError, match="choose from average"):
        index.search(rows[0], histogram="mode")
    with pytest.raises(UsageError, match="groups to search"):
        index.search(rows[0], best=0)
    with pytest.raises(UsageError, match="no histograms"):
        GroupIndex(rows[:0])
