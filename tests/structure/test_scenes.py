from itertools import pairwise

import make
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framehound.descriptors.histogram import shares
from framehound.records.segments import Span
from framehound.structure.scenes import group_scenes

TINTS = {"A": (1, 0.2, 0.2), "B": (0.2, 0.2, 1), "C": (0.2, 1, 0.2), "D": (1, 1, 0.2)}
TINTS |= {"E": (1, 0.2, 1), ".": (0, 0, 0), "~": (0.1, 0.1, 0.1)}


@pytest.fixture(scope="module")
def group(measure):
    """Group a program of one letter a shot. "a" is another view in the colors of "A", "." a black
    shot and "~" a fade."""
    views = {name: make.picture(ord(name)) * tint for name, tint in TINTS.items()}
    views["a"] = views["A"][::-1, ::-1]
    grids, counts = measure(views.values())

    def group_program(program, seconds=3):
        rows = [list(views).index(name) for name in program]
        spans = [
            Span("fade" if name == "~" else "shot", 25 * seconds * i, 25 * seconds * (i + 1))
            for i, name in enumerate(program)
        ]
        return group_scenes(spans, shares(counts[rows]), grids[rows], 25)

    return group_program


@pytest.mark.parametrize(
    ("program", "scenes"),
    [
        ("A", "1"),
        (".", "1"),
        ("ABABCDCD", "11112222"),
        ("ABCABCDEDE", "1111112222"),
        ("ABABCDCDABAB", "111122223333"),
        ("AaBCB", "11222"),
        ("~ABA~.~CDC~", "11111112222"),
    ],
)
def test_scenes_follow_cutting_patterns_and_color(group, program, scenes):
    assert "".join(map(str, group(program)[0])) == scenes


def test_a_return_after_minutes_opens_a_new_scene(group):
    assert group("ABA", seconds=120)[0] == [1, 2, 3]


def test_only_views_that_recur_are_set_ups_even_across_scenes(group):
    assert group("EAB~ABCDCD..A")[1] == [None, 1, 2, None, 1, 2, 3, 4, 3, 4, None, None, 1]


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.text("AaBCDE.~", min_size=1, max_size=30), st.integers(1, 60))
def test_scenes_count_up_from_one_and_each_set_up_recurs(group, program, seconds):
    scenes, setups = group(program, seconds)
    assert len(scenes) == len(setups) == len(program)
    assert scenes[0] == 1 and all(after - before in (0, 1) for before, after in pairwise(scenes))
    assert np.all(np.bincount([setup for setup in setups if setup])[1:] > 1)
