"""A contact sheet of groups: a row of typical members for each."""

from collections.abc import Callable, Sequence

from matplotlib.figure import Figure

from framehound.media.pictures import decode_thumbnail
from framehound.records.errors import UsageError
from framehound.records.groups import Group

_MOST_GROUPS = 200
_MOST_COLUMNS = 12
_WIDTH, _HEIGHT, _GAP = 1.3, 0.85, 0.05  # Inches.


def group_figure(groups: Sequence[Group], thumbnail_of: Callable[[int], bytes]) -> Figure:
    if not 0 < len(groups) <= _MOST_GROUPS:
        raise UsageError(f"a sheet shows 1 to {_MOST_GROUPS} groups, and there are {len(groups)}")
    columns = min(max(len(group.examples) for group in groups), _MOST_COLUMNS)
    width, height = _WIDTH * (columns + 1), _HEIGHT * len(groups)
    figure = Figure(figsize=(width, height))
    axes = figure.add_axes((0, 0, 1, 1))
    for row, group in enumerate(groups):
        y = _HEIGHT * (row + 0.5)
        axes.text(0.1 * group.depth, y, f"Group {group.id}\n{group.size:,} in all", va="center")
        for column, hit in enumerate(group.examples[:columns], 1):
            rgb, x = decode_thumbnail(thumbnail_of(hit.segment)), _WIDTH * (column + 0.5)
            scale = min((_WIDTH - _GAP) / rgb.shape[1], (_HEIGHT - _GAP) / rgb.shape[0]) / 2
            across, down = scale * rgb.shape[1], scale * rgb.shape[0]
            axes.imshow(rgb, extent=(x - across, x + across, y + down, y - down))
    axes.set(xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    return figure
