from itertools import pairwise

import make
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framehound.records.segments import Span
from framehound.structure.transitions import CONTEXT, find_spans

WIDTH, HEIGHT = make.SIZE


def dissolve(old, new, progress):
    return old * (1 - progress) + new * progress


def fade(old, new, progress):
    return (old if progress < 0.5 else new) * abs(1 - 2 * progress)


def wipe(old, new, progress):
    return np.where(np.arange(WIDTH)[:, None] < progress * WIDTH, new, old)


def joined(mix, length, alone=40, seed=0):
    old, new = make.shot(seed + 1, alone + length), make.shot(seed + 2, alone + length)
    mixed = [mix(old[alone + t], new[t], (t + 1) / (length + 1)) for t in range(length)]
    return [*old[:alone], *mixed, *new[length:]]


@pytest.fixture
def spans_of(measure):
    return lambda frames, rate=25: find_spans(*measure(frames), rate)[0]


def assert_transition(spans, kind, start, end, slack):
    assert [span.kind for span in spans] == ["shot", kind, "shot"]
    assert spans[1].start_frame == pytest.approx(start, abs=slack)
    assert spans[1].end_frame == pytest.approx(end, abs=slack)


@pytest.mark.parametrize("rate", [10, 25, 60])
def test_cuts_fall_on_the_exact_frame(spans_of, rate):
    spans = spans_of(make.film([31, 8, 45, 20]), rate)
    assert spans == [Span("shot", *pair) for pair in pairwise([0, 31, 39, 84, 104])]


@pytest.mark.parametrize("length", [10, 24, 48])
@pytest.mark.parametrize("mix", [dissolve, fade, wipe])
def test_gradual_transitions_have_their_kind_and_extent(spans_of, mix, length):
    assert_transition(
        spans_of(joined(mix, length)), mix.__name__, 40, 40 + length, 2 + length // 10
    )


def test_a_two_second_dissolve_at_sixty_frames_a_second(spans_of):
    old, new = make.picture(1), make.picture(2)
    frames = [dissolve(old, new, np.clip((t - 79) / 121, 0, 1)) for t in range(280)]
    assert_transition(spans_of(frames, 60), "dissolve", 80, 200, 6)


def test_black_bars_do_not_hide_a_dissolve(spans_of):
    boxed = [np.pad(frame, ((15, 15), (0, 0), (0, 0))) for frame in joined(dissolve, 20)]
    assert_transition(spans_of(boxed), "dissolve", 40, 60, 3)


def test_repeated_frames_are_not_cuts(spans_of):
    held = [frame for frame in make.film([60, 60])[::3] for _ in range(3)]
    assert spans_of(held) == [Span("shot", 0, 60), Span("shot", 60, 120)]


def test_a_short_pause_in_black_is_part_of_the_fade_and_a_long_one_is_a_shot(spans_of):
    frames = joined(fade, 25)
    black = [np.zeros_like(frames[0])]
    assert_transition(spans_of(frames[:52] + black * 8 + frames[52:]), "fade", 40, 73, 3)
    kinds = [span.kind for span in spans_of(frames[:52] + black * 40 + frames[52:])]
    assert kinds == ["shot", "fade", "shot", "fade", "shot"]


@pytest.mark.parametrize("rate", [25, 60])
@pytest.mark.parametrize("length", [1, 2, 3])
def test_a_flash_is_marked_and_is_no_cut(measure, length, rate):
    frames = np.array(make.shot(3, 70), np.float32)
    frames[31 : 31 + length] += 120
    spans, flashes = find_spans(*measure(frames), rate)
    assert spans == [Span("shot", 0, 70)]
    assert np.flatnonzero(flashes).tolist() == list(range(31, 31 + length))


def test_a_lamp_that_stays_on_is_neither_a_cut_nor_a_flash(measure):
    frames = np.array(make.shot(4, 70), np.float32)
    frames[:35] *= 0.65
    spans, flashes = find_spans(*measure(frames), 25)
    assert spans == [Span("shot", 0, 70)]
    assert not flashes.any()


def test_a_fast_pan_is_one_shot(spans_of):
    scene = make.picture(5, (3 * WIDTH, HEIGHT))
    lefts = WIDTH * (1 - np.cos(np.pi * np.clip(np.arange(-30, 60) / 30, 0, 1)))
    assert len(spans_of([scene[:, left : left + WIDTH] for left in lefts.astype(int)])) == 1


def test_a_passing_object_is_one_shot(spans_of):
    frames = make.shot(6, 80)
    for frame, left in zip(frames[30:], range(-70, WIDTH, 12), strict=False):
        frame[:, max(left, 0) : left + 70] = 40
    assert len(spans_of(frames)) == 1


def test_a_block_with_its_context_is_judged_as_the_whole_video_is(measure):
    grids, counts = measure(make.film([50, 40]) + joined(dissolve, 20) + make.film([30, 60], 1))
    whole = find_spans(grids, counts, 25)[0]
    block = slice(80 - CONTEXT, 200 + CONTEXT)
    part = find_spans(grids[block], counts[block], 25)[0]
    starts = [span.start_frame + block.start for span in part]
    expected = [span.start_frame for span in whole if 80 <= span.start_frame < 200]
    assert len(expected) == 4
    assert [start for start in starts if 80 <= start < 200] == expected


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 15), min_size=1, max_size=60), st.sampled_from([1, 25, 59.94, 1000]))
def test_spans_cover_any_frames_without_gaps(measure, order, rate):
    frames = joined(fade, 12, alone=2)
    spans, flashes = find_spans(*measure([frames[index] for index in order]), rate)
    assert [span.start_frame for span in spans] == [0] + [span.end_frame for span in spans[:-1]]
    assert all(span.start_frame < span.end_frame for span in spans)
    assert spans[-1].end_frame == len(flashes) == len(order)
