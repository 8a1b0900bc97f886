"""The sheet that `describe` draws: a row each for color, texture and shape."""

from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from framehound.descriptors import edge_separation, gabor
from framehound.descriptors.color_histogram import color_bins
from framehound.descriptors.color_layout import color_grid
from framehound.descriptors.color_spaces import COLOR_SPACES
from framehound.descriptors.cooccurrence import cooccurrence_matrix
from framehound.descriptors.regions import region_means
from framehound.export import shape_panels
from framehound.export.panels import STYLE, caption, show_picture
from framehound.records.arrays import Doubles, Floats, Pixels
from framehound.records.explanations import Portrait, TextureFacts
from framehound.records.hits import Swatch
from framehound.search.explaining import Sight

_FULLEST_BINS = 40


def portrait_sheet(sight: Sight, portrait: Portrait) -> Figure:
    with rc_context(STYLE):
        figure = Figure(figsize=(18, 10), layout=ConstrainedLayoutEngine(w_pad=0.12, h_pad=0.1))
        name = Path(portrait.path or "").name.encode(errors="replace").decode()
        figure.suptitle(name, size=15, weight="bold", parse_math=False)
        color, texture, shape = figure.subplots(3, 5)
        show_picture(color[0], sight.rgb)
        caption(color[0], "Picture", "without black bars")
        _draw_histogram(color[1], sight.rgb)
        _draw_palette(color[2], portrait.palette)
        _draw_layout(color[3], sight.rgb)
        shape_panels.draw_regions(color[4], sight, portrait.regions)
        show_picture(texture[0], np.dstack([sight.gray] * 3))
        caption(texture[0], "Gray levels", "what the texture descriptors read")
        _draw_edges(texture[1], sight.gray)
        _draw_separations(texture[2], sight.gray)
        _draw_cooccurrence(texture[3], sight.gray, portrait.texture)
        _draw_gabor(texture[4], sight.gray, portrait.texture)
        shape_panels.draw_figure_row(list(shape), sight, portrait.figure)
    return figure


def _draw_histogram(axes: Axes, rgb: Pixels) -> None:
    bins = COLOR_SPACES["hsv"].bins
    used, numbers = np.unique(color_bins(rgb, "hsv", bins), return_inverse=True)
    shares = np.bincount(numbers.ravel()) / numbers.size
    shown = np.sort(np.argsort(-shares)[:_FULLEST_BINS])
    colors = region_means(numbers, rgb)[shown] / 255
    axes.bar(range(len(shown)), 100 * shares[shown], 1, color=colors, edgecolor="0.4", lw=0.4)
    axes.set(xticks=[], xlabel=f"the {len(shown)} fullest, by hue", ylabel="% of pixels")
    caption(axes, "Color histogram", f"{len(used)} of {np.prod(bins)} HSV bins are filled")


def _draw_palette(axes: Axes, palette: list[Swatch]) -> None:
    colors, shares = [each.color for each in palette], [each.share for each in palette]
    bars = axes.barh(range(len(colors)), shares, color=colors, edgecolor="0.4", lw=0.4)
    axes.bar_label(bars, [f"{share:.1%}" for share in shares], padding=3)
    axes.set_yticks(range(len(colors)), colors, family="monospace")
    axes.set(xticks=[], xlim=(0, 1.2 * max(shares)), ylim=(max(len(colors), 6) - 0.4, -0.6))
    axes.spines["bottom"].set_visible(False)
    caption(axes, "Palette", "the main colors and their shares")


def _draw_layout(axes: Axes, rgb: Pixels) -> None:
    show_picture(axes, color_grid(rgb))
    axes.set_aspect(rgb.shape[0] / rgb.shape[1])
    caption(axes, "Color layout", "the mean colors of 8 × 8 cells")


def _draw_edges(axes: Axes, gray: Pixels) -> None:
    directions = edge_separation.edge_directions(gray, None)
    show_picture(axes, np.where(directions[..., None] < 0, np.uint8(20), _hues()[directions]))
    caption(axes, "Edges", "colored by direction, as in the next panel")


def _draw_separations(axes: Axes, gray: Pixels) -> None:
    _heat_map(axes, edge_separation.edge_separation_histogram(gray) ** 0.5)
    count = edge_separation.DIRECTIONS
    axes.set_xticks(range(9), [*map(str, edge_separation.SEPARATIONS), "none"])
    axes.set_yticks(range(count), [f"{180 * row / count:g}°" for row in range(count)])
    for label, hue in zip(axes.get_yticklabels(), _hues(), strict=True):
        label.set_bbox({"facecolor": hue / 255, "edgecolor": "none", "pad": 2, "alpha": 0.7})
    axes.set(xlabel="pixels to the next such edge", ylabel="direction of the gradient")
    caption(axes, "Edge direction and separation", "darker is more frequent")


def _draw_cooccurrence(axes: Axes, gray: Pixels, texture: TextureFacts) -> None:
    _heat_map(axes, cooccurrence_matrix(gray // 8, count=32) ** 0.3)
    axes.set(xlabel="gray level of the neighbor", ylabel="gray level")
    moments = f"energy {texture.energy:.3f}, entropy {texture.entropy:.2f}"
    caption(axes, "Co-occurrence", f"{moments}, contrast {texture.contrast:.1f}")


def _draw_gabor(axes: Axes, gray: Pixels, texture: TextureFacts) -> None:
    _heat_map(axes, gabor.gabor_moments(gray)[..., 0])
    count = gabor.ORIENTATIONS
    axes.set_xticks(range(count), [f"{180 * column // count}°" for column in range(count)])
    axes.set_yticks(range(len(gabor.FREQUENCIES)), [f"{1 / f:.0f}" for f in gabor.FREQUENCIES])
    axes.set(xlabel="direction of the wave", ylabel="wavelength in pixels")
    strongest = f"strongest at {texture.wavelength:.0f} pixels and {texture.orientation:.0f}°"
    caption(axes, "Gabor filters", strongest)


def _heat_map(axes: Axes, values: Floats | Doubles) -> None:
    axes.imshow(values, cmap="Blues", vmin=0, vmax=max(values.max(), 1e-3), aspect="auto")


def _hues() -> Pixels:
    """A bright color for each edge direction. Like directions, they close a circle."""
    phases = np.arange(edge_separation.DIRECTIONS)[:, None] / edge_separation.DIRECTIONS
    return np.asarray(160 + 95 * np.cos(2 * np.pi * (phases - np.arange(3) / 3)), np.uint8)
