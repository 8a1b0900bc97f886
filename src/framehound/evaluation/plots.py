"""Evaluations, drawn side by side."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from framehound.records.evaluations import RECALL_LEVELS, Evaluation

_MOST_CLASSES = 15
_LONGEST_NAME = 24


def evaluation_figure(evaluations: Sequence[Evaluation]) -> Figure:
    """Precision against recall, precision against rank, and the classes' scores."""
    columns = min(len(evaluations), 3)
    figure = Figure(figsize=(13, 4.6 + 0.25 * len(evaluations) / columns), layout="constrained")
    by_recall, by_rank, by_class = figure.subplots(1, 3)
    for number, found in enumerate(evaluations):
        line = {"color": f"C{number}", "linestyle": ("-", "--", ":")[number // 10 % 3]}
        scores = f"mAP {found.mean_average_precision:.3f}, ANMRR {found.anmrr:.3f}"
        by_recall.plot(
            RECALL_LEVELS, found.precision_by_recall, label=f"{found.title}: {scores}", **line
        )
        by_rank.plot(range(1, len(found.precision_by_rank) + 1), found.precision_by_rank, **line)
    by_recall.set(title="Precision and recall", xlabel="Recall", ylabel="Precision", xlim=(0, 1))
    by_rank.set(title="Precision among the first K", xlabel="K")
    by_rank.locator_params("x", integer=True)
    for axes in by_recall, by_rank:
        axes.set_ylim(0, 1.02)
        axes.grid(alpha=0.3)
    _draw_classes(by_class, evaluations)
    figure.suptitle(f"{evaluations[0].queries:,} queries among {evaluations[0].items:,} items")
    figure.legend(loc="outside lower center", ncols=columns, frameon=False)
    return figure


def _draw_classes(axes: Axes, evaluations: Sequence[Evaluation]) -> None:
    classes = evaluations[0].classes
    names = sorted(classes, key=lambda name: sum(e.classes[name] for e in evaluations))
    names = names[:_MOST_CLASSES]
    for number, found in enumerate(evaluations):
        scores = [found.classes[name] for name in names]
        axes.plot(scores, range(len(names)), "o", color=f"C{number}", alpha=0.8, clip_on=False)
    axes.set_yticks(range(len(names)), list(map(_shown, names)), parse_math=False)
    title = "Classes" if len(names) == len(classes) else f"The {len(names)} hardest classes"
    axes.set(title=title, xlabel="Mean average precision", xlim=(0, 1))
    axes.set_ylim(-0.5, len(names) - 0.5)
    axes.grid(alpha=0.3)


def _shown(name: str) -> str:
    text = "".join(letter if letter.isprintable() else "?" for letter in name)
    return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"
