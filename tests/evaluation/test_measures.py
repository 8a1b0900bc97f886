import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from framehound.evaluation import measures
from framehound.records.errors import UsageError

rankings = arrays(bool, st.tuples(st.integers(1, 4), st.integers(1, 30))).filter(
    lambda relevant: relevant.any(axis=1).all()
)


def appendix_anmrr(relevant):
    """The paper's appendix, line by line."""
    ground_truths = [[rank for rank, right in enumerate(row, 1) if right] for row in relevant]
    gtm = max(len(ranks) for ranks in ground_truths)
    scores = []
    for ranks in ground_truths:
        ng = len(ranks)
        k = min(4 * ng, 2 * gtm)
        mrr = sum((rank if rank <= k else k + 1) / ng for rank in ranks) - 0.5 - ng / 2
        scores.append(mrr / (k + 0.5 - 0.5 * ng))
    return sum(scores) / len(scores)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(rankings)
def test_anmrr_is_the_appendix_formula_and_lies_between_0_and_1(relevant):
    assert measures.anmrr(relevant) == pytest.approx(appendix_anmrr(relevant), abs=1e-12)
    assert 0 <= measures.anmrr(relevant, miss_rank="1.25k") <= 1


@settings(max_examples=30, derandomize=True, deadline=None)
@given(rankings)
def test_right_answers_first_is_perfect(relevant):
    perfect = -np.sort(-relevant.astype(int), axis=1)
    assert measures.anmrr(perfect) == 0
    assert measures.mean_average_precision(perfect) == 1
    assert measures.bulls_eye(perfect) == 1


def test_a_worked_example():
    relevant = [1, 0, 1, 0, 0, 0, 0, 1]
    assert measures.precision_at(relevant, 4) == 0.5
    assert measures.mean_average_precision(relevant) == pytest.approx((1 + 2 / 3 + 3 / 8) / 3)
    assert measures.bulls_eye(relevant) == pytest.approx(2 / 3)
    assert measures.anmrr(relevant) == pytest.approx(((1 + 3 + 7) / 3 - 2) / 5)
    assert measures.anmrr(relevant, miss_rank="1.25k") == pytest.approx((11.5 / 3 - 2) / 5.5)
    assert measures.precision_at_recall(relevant, [0, 0.5, 1]) == pytest.approx([1, 2 / 3, 3 / 8])


def test_totals_count_what_a_short_ranking_missed():
    assert measures.mean_average_precision([1, 0], totals=4) == 0.25
    assert measures.anmrr([0, 0], totals=4) == 1


def test_relevance_leaves_the_query_out_even_beside_its_double():
    positions = np.array([0, 0, 5, 1])
    apart, labels = abs(positions[:, None] - positions), ["a", "b", "b", "a"]
    assert measures.relevance(apart, labels).argmax(axis=1).tolist() == [1, 2, 2, 0]
    assert measures.relevance(apart, labels, keep_query=True)[:, 0].all()


def test_retrieval_accuracy():
    assert measures.retrieval_accuracy([4, 9, 1, 7], [1, 2, 3, 4]) == 0.5


def test_a_query_without_right_answers_is_refused():
    with pytest.raises(UsageError, match="at least one right answer"):
        measures.anmrr([[1, 0], [0, 0]])
