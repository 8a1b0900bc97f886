"""The look that the panels of `describe` share."""

from typing import Any

from matplotlib.axes import Axes

from framehound.records.arrays import Pixels

STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.edgecolor": "0.7",
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def caption(axes: Axes, title: str, remark: str) -> None:
    axes.set_title(title, loc="left", size=12, weight="bold", pad=19)
    axes.annotate(remark, (0, 1), (0, 6), "axes fraction", "offset points", color="0.35")


def show_picture(axes: Axes, picture: Pixels) -> None:
    """A picture in a thin frame, at the top left of its cell."""
    axes.imshow(picture, interpolation="nearest")
    axes.set(xticks=[], yticks=[], anchor="NW")
    axes.spines[:].set_visible(True)
