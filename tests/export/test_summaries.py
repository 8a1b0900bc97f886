from hypothesis import given
from hypothesis import strategies as st

from framehound.structure.summaries import Take, excerpt_lengths, excerpt_start

RATE = 25.0
takes = st.lists(
    st.builds(
        Take, st.integers(1, 900), st.integers(1, 8), st.none() | st.integers(1, 3), st.floats(0, 1)
    ),
    min_size=1,
    max_size=40,
)


@given(takes, st.integers(1, 5000))
def test_excerpts_fit_their_shots_and_fill_the_length(takes, total):
    lengths = excerpt_lengths(takes, total, RATE)
    assert all(0 <= length <= take.length for length, take in zip(lengths, takes, strict=True))
    assert sum(lengths) == min(total, sum(take.length for take in takes))


@given(takes, st.integers(100, 5000))
def test_every_scene_is_shown_when_each_can_have_half_a_second(takes, total):
    lengths = excerpt_lengths(takes, total, RATE)
    shown = {take.scene for length, take in zip(lengths, takes, strict=True) if length}
    assert shown == {take.scene for take in takes}


def test_a_dialogue_shows_both_sides_and_no_black():
    dialogue = [Take(300, 1, 1), Take(150, 1, 2), Take(280, 1, 1), Take(900, 1, None, 0.02)]
    assert excerpt_lengths(dialogue, 124, RATE) == [62, 62, 0, 0]


def test_an_excerpt_surrounds_the_key_frame_inside_the_shot():
    assert [excerpt_start(100, 200, key, 20) for key in (101, 150, 199)] == [100, 140, 180]
