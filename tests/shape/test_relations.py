import numpy as np
import pytest
from drawn_shapes import BLUE, GREEN, RED, WHITE, YELLOW, scene

from framehound import Regions, UsageError, arrangement_distances, region_vector, spatial_relation
from framehound.search.where import parse_where, where_scores

SCENES = {
    "meadow": scene(BLUE, (GREEN, 0, 50, 100, 100)),
    "upside down": scene(GREEN, (BLUE, 0, 50, 100, 100)),
    "tricolor": scene(WHITE, (BLUE, 0, 0, 33, 100), (RED, 67, 0, 100, 100)),
    "target": scene(WHITE, (YELLOW, 20, 20, 80, 80), (RED, 40, 40, 60, 60)),
    "sunny": scene(BLUE, (GREEN, 0, 70, 100, 100), (YELLOW, 78, 8, 92, 28)),
}
VECTORS = np.array([region_vector(rgb) for rgb in SCENES.values()])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("blue above green", {"meadow", "sunny"}),
        ("Green is below blue", {"meadow", "sunny"}),
        ("blue under green", {"upside down"}),
        ("blue left of green", set()),
        ("blue to the left of white left-of red", {"tricolor"}),
        ("red left of blue", set()),
        ("red right of blue", {"tricolor"}),
        ("red next to white", {"tricolor"}),
        ("red touching blue", set()),
        ("red touches yellow", {"target"}),
        ("red inside white", {"target"}),
        ("yellow inside red", set()),
        ("yellow around red", {"target"}),
        ("yellow inside anything", {"target", "sunny"}),
        ("blue above green, and yellow in blue", {"sunny"}),
        ("yellow at the top right", {"sunny"}),
        ("red in the center", {"target"}),
        ("#28963c at top", {"upside down"}),
        ("blue above blue", set()),
    ],
)
def test_where_keeps_just_the_scenes_of_which_it_is_true(text, expected):
    scores = where_scores(text, VECTORS)
    assert {name for name, score in zip(SCENES, scores, strict=True) if score > 0} == expected
    assert scores.max() <= 1


@pytest.mark.parametrize("text", ["", "blue", "blue above", "blue behind red", "blurple over red"])
def test_unreadable_statements_are_refused(text):
    with pytest.raises(UsageError):
        parse_where(text)


def test_regions_hold_the_geometry_that_was_painted():
    regions = Regions.of(region_vector(scene(BLUE, (RED, 10, 50, 50, 75))))
    assert regions.shares[0, :3] == pytest.approx([0.9, 0.1, 0], abs=0.01)
    assert regions.centers[0, 1] == pytest.approx([0.3, 0.625], abs=0.01)
    assert regions.spreads[0, 1] == pytest.approx(np.array([0.4, 0.25]) / 12**0.5, abs=0.01)
    assert np.argwhere(spatial_relation(regions, "inside")[0]).tolist() == [[1, 0]]
    with pytest.raises(UsageError, match="no relation"):
        spatial_relation(regions, "behind")


def test_an_arrangement_may_move_but_not_swap():
    def pair(first, second, x=0, y=0):
        boxes = (first, 20 + x, 30 + y, 40 + x, 55 + y), (second, 45 + x, 30 + y, 65 + x, 55 + y)
        return region_vector(scene(WHITE, *boxes))

    rows = np.array([pair(RED, BLUE), pair(RED, BLUE, 20, 20), pair(BLUE, RED), VECTORS[0]])
    distances = arrangement_distances(rows[0], rows)
    assert distances[0] == pytest.approx(0, abs=1e-3)
    assert (np.diff(distances) > 0.02).all()
    assert arrangement_distances(rows[1], rows)[0] == pytest.approx(distances[1], abs=1e-3)
