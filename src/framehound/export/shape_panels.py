"""The panels of `describe` that show regions and the figure's shape."""

import numpy as np
from matplotlib.axes import Axes

from framehound.descriptors.contours import polygon_approximation, signature
from framehound.descriptors.regions import region_means
from framehound.descriptors.shape_measures import bounding_rectangle, depths
from framehound.descriptors.silhouettes import outline
from framehound.descriptors.skeletons import medial_axis, skeleton_graph
from framehound.export.panels import caption, show_picture
from framehound.records.arrays import Doubles, Integers, Mask
from framehound.records.explanations import RegionFacts, ShapeFacts
from framehound.records.wording import counted
from framehound.search.explaining import Sight

_BLUE, _ORANGE = "#1f6fb4", "#e8590c"


def draw_regions(axes: Axes, sight: Sight, regions: list[RegionFacts]) -> None:
    labels = sight.labels
    picture = region_means(labels, sight.rgb)[labels].astype(np.uint8)
    picture[(np.diff(labels, axis=0, prepend=labels[:1]) != 0)] = 255
    picture[(np.diff(labels, axis=1, prepend=labels[:, :1]) != 0)] = 255
    show_picture(axes, picture)
    badge = {"boxstyle": "round,pad=0.2", "facecolor": "white", "alpha": 0.8, "lw": 0}
    for index, region in enumerate(regions):
        y, x = divmod(int(depths(labels == index).argmax()), labels.shape[1])
        # Near a side, the label leans inward.
        side = ("left", "center", "center", "center", "right")[5 * x // labels.shape[1]]
        text = f"{region.number} {region.color_name}"
        axes.text(x, y, text, ha=side, va="center", size=8, bbox=badge, in_layout=False)
    caption(axes, "Regions", "with the color names that --where uses")


def draw_figure_row(row: list[Axes], sight: Sight, facts: ShapeFacts | None) -> None:
    _draw_figure(row[0], sight, facts)
    if facts is None:
        for axes in row[1:]:
            axes.set_axis_off()
        return
    _draw_polygon(row[1], sight.figure, facts)
    _draw_skeleton(row[2], sight.figure, facts)
    _draw_signature(row[3], sight.figure, facts)
    _draw_outline(row[4], sight.figure)


def _draw_figure(axes: Axes, sight: Sight, facts: ShapeFacts | None) -> None:
    rgb, mask = sight.whole[..., :3], sight.figure
    show_picture(axes, np.where(mask[..., np.newaxis], rgb, rgb // 5 + 170))
    # The padding closes the line where the figure runs off the picture.
    extent = -1, mask.shape[1], -1, len(mask)
    axes.contour(np.pad(mask, 1), [0.5], extent=extent, colors=_ORANGE, linewidths=1.2)
    axes.set(xlim=(-0.5, mask.shape[1] - 0.5), ylim=(len(mask) - 0.5, -0.5))
    caption(axes, "Figure", f"{facts.share:.1%} of the picture" if facts else "none was found")


def _draw_polygon(axes: Axes, mask: Mask, facts: ShapeFacts) -> None:
    _show_mask(axes, mask)
    axes.plot(*_closed(bounding_rectangle(mask)).T, "--", color=_BLUE, lw=1)
    axes.plot(*_closed(polygon_approximation(mask)).T, "o-", color=_ORANGE, lw=1.2, ms=3)
    ratios = f"rectangularity {facts.rectangularity:.2f}, elongatedness {facts.elongatedness:.2f}"
    caption(axes, f"Polygon of {facts.corners} corners", ratios)


def _draw_skeleton(axes: Axes, mask: Mask, facts: ShapeFacts) -> None:
    _show_mask(axes, mask)
    rows, columns = np.nonzero(medial_axis(mask))
    axes.plot(columns, rows, ".", color="0.55", ms=1)
    graph = skeleton_graph(mask)
    for branch in graph.branches:
        axes.plot(*branch.path.T, color=_BLUE, lw=1.5)
    axes.plot(*graph.nodes.T, "o", color=_BLUE, ms=4)
    axes.plot(*graph.nodes[graph.degrees == 1].T, "o", color=_ORANGE, ms=4)
    caption(
        axes,
        f"Skeleton with {counted(facts.tips, 'tip')}",
        "by thinning, over the medial axis in gray",
    )


def _draw_signature(axes: Axes, mask: Mask, facts: ShapeFacts) -> None:
    radii = signature(mask, points=200)
    along = np.linspace(0, 100, len(radii))
    axes.fill_between(along, radii, color=_BLUE, alpha=0.15)
    axes.plot(along, radii, color=_BLUE)
    axes.set(xlim=(0, 100), ylim=(0, 1.1 * radii.max()))
    axes.set(xlabel="% of the contour", ylabel="distance from the centroid")
    caption(axes, "Signature", f"chain code {facts.chain_code[:28]}…")


def _draw_outline(axes: Axes, mask: Mask) -> None:
    points = outline(mask)
    axes.fill(*points.T, color="0.88")
    axes.plot(*_closed(points).T, "o-", color=_BLUE, lw=1, ms=3)
    axes.set_aspect("equal", "datalim")
    axes.invert_yaxis()
    axes.set_axis_off()
    caption(axes, "Outline", f"the {len(points)} points that shape search aligns")


def _show_mask(axes: Axes, mask: Mask) -> None:
    """The figure in gray, filling the panel."""
    axes.imshow(mask, cmap="Greys", vmin=0, vmax=5, interpolation="nearest")
    corners = bounding_rectangle(mask)
    low, high = corners.min(axis=0), corners.max(axis=0)
    reach = 0.53 * np.maximum(high - low, (high - low)[::-1] * (1.3, 1 / 1.3))
    (left, top), (right, bottom) = (low + high) / 2 - reach, (low + high) / 2 + reach
    axes.set(xlim=(left, right), ylim=(bottom, top), anchor="NW")
    axes.set_axis_off()


def _closed(points: Integers | Doubles) -> Doubles:
    return np.concatenate([points, points[:1]], dtype=np.float64)
